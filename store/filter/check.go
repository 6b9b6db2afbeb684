package filter

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxListed is the most characters of possible values that an error lists.
const maxListed = 100

// Vocabulary lists the names that a filter may use, each with its possible values, or with nil if any will do.
type Vocabulary map[string][]string

// Check refuses a term with an unknown name or an impossible value, which would otherwise select nothing, or everything,
// without a word.
func (f Filter) Check(known Vocabulary) error {
	for _, t := range f.terms {
		if err := known.CheckName(t.Name); err != nil {
			return fmt.Errorf("filter: %w", err)
		}
		values := known[t.Name]
		for _, want := range t.Values {
			if values == nil || slices.ContainsFunc(values, func(v string) bool { return t.hit(v, want) }) {
				continue
			}
			hint := offer(want, values)
			if list := strings.Join(values, ", "); hint == "" && len(list) <= maxListed {
				hint = "; it is one of " + list
			}
			if t.Op.orders() {
				want = string(t.Op) + want
			}
			return fmt.Errorf("filter: %s is never %q%s", t.Name, want, hint)
		}
	}
	return nil
}

// CheckName refuses an unknown name, and offers the nearest known one.
func (v Vocabulary) CheckName(name string) error {
	if _, ok := v[name]; ok {
		return nil
	}
	names := slices.Sorted(maps.Keys(v))
	meant := slices.IndexFunc(names, func(n string) bool { return slices.Contains(v[n], name) })
	if meant >= 0 {
		return fmt.Errorf("nothing is called %q; did you mean %s=%s?", name, names[meant], name)
	}
	return fmt.Errorf("nothing is called %q%s", name, offer(name, names))
}

// offer ends an error with the word that was probably meant, if there is one.
func offer(typed string, words []string) string {
	typed = strings.ToLower(typed)
	best, least := "", (len(typed)+1)/3+1
	for _, word := range words {
		if d := distance(typed, strings.ToLower(word)); d < least && d < len(typed) {
			best, least = word, d
		}
	}
	if longer := containing(words, typed); least > 1 && len(typed) > 2 && len(longer) > 0 {
		best = longer[0]
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// distance counts the bytes to insert, delete or replace to turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
