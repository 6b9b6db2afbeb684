package filter

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Field is a name to suggest, with the values to suggest after it.
type Field struct {
	Name, Help string
	Values     []string
}

// Suggester completes expressions from memory. The zero Suggester suggests nothing.
type Suggester struct {
	Fields []Field
}

// Suggestion is one way to go on. Text is the whole expression with it taken, and Cursor the place after it, in runes.
type Suggestion struct {
	Label, Help, Text string
	Cursor            int
}

// Names lists the names, in the order in which they are suggested.
func (s Suggester) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// Suggest completes the name or the value at a cursor, which counts runes. What begins with the typed text comes before
// what only contains it.
func (s Suggester) Suggest(text string, cursor int) []Suggestion {
	runes := []rune(text)
	head := string(runes[:min(max(cursor, 0), len(runes))])
	word := last(splitUnquoted(head, unicode.IsSpace))
	start := len(head) - len(word)
	text = string(runes)
	at := strings.IndexAny(word, operatorRunes)
	if at < 0 {
		return s.names(text[:start], word, text[start:])
	}
	field := slices.IndexFunc(s.Fields, func(f Field) bool { return strings.EqualFold(f.Name, word[:at]) })
	if field < 0 {
		return nil
	}
	listed := splitUnquoted(strings.TrimLeft(word[at:], operatorRunes), isComma)
	typed := last(listed)
	start = len(head) - len(typed)
	after := text[start+len(splitUnquoted(text[start:], func(r rune) bool { return isComma(r) || unicode.IsSpace(r) })[0]):]
	if strings.Count(text, `"`)%2 != 0 {
		after = text[len(head):]
	}
	var found []Suggestion
	for _, value := range containing(s.Fields[field].Values, strings.Trim(typed, `"`)) {
		if !slices.Contains(listed[:len(listed)-1], quote(value)) {
			found = append(found, suggestion(value, "", text[:start]+quote(value), after))
		}
	}
	return found
}

// names replaces the name with which rest begins, and keeps any comparison that follows it.
func (s Suggester) names(before, typed, rest string) (found []Suggestion) {
	after := strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(operatorRunes, r) })
	value := strings.TrimLeft(after, operatorRunes)
	op := cmp.Or(after[:len(after)-len(value)], string(Equal))
	all := s.Names()
	for _, name := range containing(all, typed) {
		found = append(found, suggestion(name, s.Fields[slices.Index(all, name)].Help, before+name+op, value))
	}
	return found
}

func suggestion(label, help, before, after string) Suggestion {
	return Suggestion{Label: label, Help: help, Text: before + after, Cursor: len([]rune(before))}
}

func containing(words []string, typed string) []string {
	var begin, hold []string
	typed = strings.ToLower(typed)
	for _, word := range words {
		if at := strings.Index(strings.ToLower(word), typed); at == 0 {
			begin = append(begin, word)
		} else if at > 0 {
			hold = append(hold, word)
		}
	}
	return append(begin, hold...)
}

func last(parts []string) string { return parts[len(parts)-1] }
