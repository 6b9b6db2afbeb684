package icons

import "slices"

// families lists names that a reader could mix up. A shape may be in several.
var families = [][]string{
	{"square", "house"},
}

// LookAlike reports whether two different shapes could be confused, or the name of one could
// describe the other. A picture that asks about a shape must leave out its look-alikes.
func LookAlike(a, b *Shape) bool {
	return a.Name != b.Name && slices.ContainsFunc(families, func(names []string) bool {
		return slices.Contains(names, a.Name) && slices.Contains(names, b.Name)
	})
}
