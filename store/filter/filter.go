// Package filter is the language in which people select items: terms separated by spaces, all of which must hold.
//
//	answer=3 stop_count>=10 theme!=dark tag=hard,odd reason="wrong answer" bookmark
//
// A subject has any number of values under a name. NAME=A,B holds when one of them is A or B, and NAME!=A,B when none is.
// Numbers compare by value and text without regard to case. A name alone means NAME=true,
// and yes and no are true and false.
package filter

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Op is a comparison.
type Op string

// The comparisons. The four that order take one number.
const (
	Equal    Op = "="
	NotEqual Op = "!="
	Less     Op = "<"
	AtMost   Op = "<="
	Greater  Op = ">"
	AtLeast  Op = ">="
)

// taskName is the one name whose values match by any part, as task ids do on the command line.
const taskName = "task"

// Term is one condition.
type Term struct {
	Name   string
	Op     Op
	Values []string

	// set holds a long list of values in canonical form, so that a test doesn't take longer with more of them.
	set map[string]bool
}

// Filter is a parsed expression. The zero Filter accepts everything.
type Filter struct {
	terms   []Term
	negated Hits
}

// Hits has a bit for each term of a Filter, set when some value of the subject is one that the term speaks of. Since a
// subject's Hits are the union of its values' Hits, a caller with many subjects need only test each distinct value once.
type Hits uint64

// Terms returns the conditions in the order written. The caller must not change them.
func (f Filter) Terms() []Term { return f.terms }

// Names reports whether a term speaks of name.
func (f Filter) Names(name string) bool {
	return slices.ContainsFunc(f.terms, func(t Term) bool { return t.Name == name })
}

// Test returns the terms that one named value hits.
func (f Filter) Test(name, value string) Hits {
	var hits Hits
	for i, t := range f.terms {
		if t.Name == name && t.hitAny(value) {
			hits |= 1 << i
		}
	}
	return hits
}

// Accepts reports whether a subject with these hits passes.
func (f Filter) Accepts(hits Hits) bool { return hits^f.negated == 1<<len(f.terms)-1 }

func (t Term) hitAny(value string) bool {
	if t.set != nil {
		return t.set[canonical(value)]
	}
	return slices.ContainsFunc(t.Values, func(want string) bool { return t.hit(value, want) })
}

// indexed returns the term with its set, if it has many values.
func (t Term) indexed() Term {
	const many = 8
	if len(t.Values) >= many && t.Name != taskName {
		t.set = make(map[string]bool, len(t.Values))
		for _, value := range t.Values {
			t.set[canonical(value)] = true
		}
	}
	return t
}

// canonical is the same for values that are equal.
func canonical(value string) string {
	if n, isNumber := number(value); isNumber {
		return strconv.FormatFloat(n+0, 'g', -1, 64) // adding 0 turns -0 into 0
	}
	return strings.ToLower(truth(value))
}

func (t Term) hit(value, want string) bool {
	if t.Name == taskName {
		return strings.Contains(strings.ToLower(value), strings.ToLower(want))
	}
	a, aIsNumber := number(value)
	b, bIsNumber := number(want)
	if !aIsNumber || !bIsNumber {
		return !t.Op.orders() && strings.EqualFold(truth(value), truth(want))
	}
	switch t.Op {
	case Less:
		return a < b
	case AtMost:
		return a <= b
	case Greater:
		return a > b
	case AtLeast:
		return a >= b
	default:
		return a == b
	}
}

// truth spells yes and no as true and false.
func truth(s string) string {
	switch strings.ToLower(s) {
	case "yes":
		return "true"
	case "no":
		return "false"
	}
	return s
}

func (op Op) orders() bool { return op != Equal && op != NotEqual }

func number(s string) (float64, bool) {
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// Compare orders values as people expect: numbers by value, and then text without regard to case.
func Compare(a, b string) int {
	x, aIsNumber := number(a)
	y, bIsNumber := number(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Compare(x, y)
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return strings.Compare(strings.ToLower(a), strings.ToLower(b))
}

// Only returns the filter of those terms whose names pass a test.
func (f Filter) Only(keep func(name string) bool) Filter {
	var part Filter
	for i, t := range f.terms {
		if keep(t.Name) {
			part.negated |= f.negated >> i & 1 << len(part.terms)
			part.terms = append(part.terms, t)
		}
	}
	return part
}
