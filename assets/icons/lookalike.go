package icons

import "slices"

// families lists names that a reader could mix up. A shape may be in several.
var families = [][]string{
	{"circle", "pentagon", "hexagon"},
	{"circle", "sun", "moon"},
	{"circle", "balloon"},
	{"circle", "gear"},
	{"square", "dice"},
	{"square", "diamond"},
	{"square", "envelope"},
	{"square", "speech bubble"},
	{"triangle", "mountain", "tree"},
	{"pentagon", "house"},
	{"pentagon", "shield"},
	{"star", "sun"},
	{"sun", "gear", "flower"},
	{"moon", "banana"},
	{"cloud", "speech bubble"},
	{"raindrop", "balloon"},
	{"raindrop", "flame"},
	{"raindrop", "leaf"},
	{"raindrop", "pear"},
	{"tree", "arrow"},
	{"tree", "cactus"},
	{"mushroom", "umbrella", "lamp"},
	{"fish", "whale"},
	{"bird", "owl"},
	{"cat", "owl"},
	{"turtle", "snail"},
	{"octopus", "ghost"},
	{"apple", "pear"},
	{"ice cream", "cupcake"},
	{"car", "truck"},
	{"truck", "train"},
	{"airplane", "rocket"},
	{"airplane", "helicopter"},
	{"house", "castle"},
	{"mug", "teapot"},
	{"mug", "trophy"},
	{"light bulb", "lamp"},
	{"light bulb", "balloon"},
	{"pencil", "carrot"},
	{"pencil", "rocket"},
	{"key", "guitar"},
	{"hat", "bell"},
	{"crown", "castle"},
	{"trophy", "hourglass"},
	{"crab", "octopus"},
	{"arrow", "house"},
	{"triangle", "sailboat"},
}

// LookAlike reports whether two different shapes could be confused, or the name of one could
// describe the other. A picture that asks about a shape must leave out its look-alikes.
func LookAlike(a, b *Shape) bool {
	return a.Name != b.Name && slices.ContainsFunc(families, func(names []string) bool {
		return slices.Contains(names, a.Name) && slices.Contains(names, b.Name)
	})
}
