package filter

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Limits on one filter.
const (
	MaxTerms = 64
	MaxBytes = 256 << 10
)

const operatorRunes = "=!<>"

// Parse reads an expression. A value with spaces or commas goes in double quotes, in which a quote is written twice.
func Parse(expr string) (Filter, error) {
	if len(expr) > MaxBytes {
		return Filter{}, fmt.Errorf("filter: longer than the limit of %d KiB", MaxBytes>>10)
	}
	if strings.Count(expr, `"`)%2 != 0 {
		return Filter{}, errors.New("filter: a quotation mark is never closed")
	}
	var f Filter
	for _, word := range splitUnquoted(expr, unicode.IsSpace) {
		if word == "" {
			continue
		}
		if len(f.terms) == MaxTerms {
			return Filter{}, fmt.Errorf("filter: more than %d terms", MaxTerms)
		}
		t, err := parseTerm(word)
		if err != nil {
			return Filter{}, fmt.Errorf("filter term %.200s: %w", word, err)
		}
		if t.Op == NotEqual {
			f.negated |= 1 << len(f.terms)
		}
		f.terms = append(f.terms, t.indexed())
	}
	return f, nil
}

func parseTerm(word string) (Term, error) {
	at := strings.IndexAny(word, operatorRunes)
	if at < 0 {
		at, word = len(word), word+"=true"
	}
	rest := strings.TrimLeft(word[at:], operatorRunes)
	t := Term{Name: strings.ToLower(word[:at]), Op: Op(word[at : len(word)-len(rest)])}
	if t.Name == "" || rest == "" || strings.Contains(t.Name, `"`) {
		return t, errors.New("write a name, a comparison and a value with no space between them, as in answer=3")
	}
	switch t.Op {
	case Equal, NotEqual, Less, AtMost, Greater, AtLeast:
	default:
		return t, fmt.Errorf("%s is no comparison; use =, !=, <, <=, > or >=", t.Op)
	}
	for _, value := range splitUnquoted(rest, isComma) {
		switch {
		case value == "":
			return t, errors.New("a value is missing next to a comma")
		case value[0] == '"' && value[len(value)-1] == '"':
			value = strings.ReplaceAll(value[1:len(value)-1], `""`, `"`)
		case strings.Contains(value, `"`):
			return t, errors.New("put the quotation marks around the whole value")
		}
		t.Values = append(t.Values, value)
	}
	if _, isNumber := number(t.Values[0]); t.Op.orders() && (!isNumber || len(t.Values) > 1) {
		return t, fmt.Errorf("%s compares with one number", t.Op)
	}
	return t, nil
}

// splitUnquoted cuts s at each separator that is outside double quotes.
func splitUnquoted(s string, separates func(rune) bool) []string {
	var parts []string
	start, quoted := 0, false
	for i, r := range s {
		if r == '"' {
			quoted = !quoted
		} else if !quoted && separates(r) {
			parts = append(parts, s[start:i])
			start = i + len(string(r))
		}
	}
	return append(parts, s[start:])
}

func isComma(r rune) bool { return r == ',' }

func quote(value string) string {
	if value == "" || strings.ContainsAny(value, `",`+operatorRunes) || strings.ContainsFunc(value, unicode.IsSpace) {
		return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
	}
	return value
}

// String writes the term so that Parse reads it back.
func (t Term) String() string {
	values := make([]string, len(t.Values))
	for i, v := range t.Values {
		values[i] = quote(v)
	}
	return t.Name + string(t.Op) + strings.Join(values, ",")
}

// String writes the filter so that Parse reads it back.
func (f Filter) String() string {
	words := make([]string, len(f.terms))
	for i, t := range f.terms {
		words[i] = t.String()
	}
	return strings.Join(words, " ")
}
