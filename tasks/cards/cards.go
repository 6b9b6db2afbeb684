// Package cards is what multiple-choice scenes share: labelled option cards, their layout, painting and editing,
// and the shortcuts that look at nothing else.
package cards

import (
	"fmt"
	"slices"
	"strings"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/rng"
)

// Letters returns the labels "A", "B" and so on.
func Letters(n int) []string { return strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:n], "") }

// Numbers returns the labels "1", "2" and so on.
func Numbers(n int) []string { return generator.Span(1, n).Numerals() }

// Card is one option. Its label and box belong to its place in the set, so swapping two cards swaps their values.
type Card[V comparable] struct {
	Label string
	Value V
	Box   geom.Box
}

// ID names the card in faults, witnesses and traces.
func (c Card[V]) ID() string { return "option_" + c.Label }

// Set is the cards of an item, in the order of their labels.
type Set[V comparable] []Card[V]

// Deal shuffles values onto cards and only then draws the true one, so that the cards alone say nothing about it.
// The caller builds the picture around that card, and must not deal again because that proves difficult.
func Deal[V comparable](r *rng.Rand, labels []string, values []V) (set Set[V], truth Card[V]) {
	set = make(Set[V], len(values))
	for i, from := range r.Perm(len(values)) {
		set[i] = Card[V]{Label: labels[i], Value: values[from]}
	}
	return set, rng.Pick(r, set)
}

// Shows reports whether a value is on a card.
func (s Set[V]) Shows(value V) bool {
	return slices.ContainsFunc(s, func(c Card[V]) bool { return c.Value == value })
}

// Pick solves an item whose right value is want. Exactly one card must show it; if none does, the fault offers to put
// it on one.
func (s Set[V]) Pick(want V, kind Kind[V]) (generator.Solution, error) {
	right := slices.DeleteFunc(slices.Clone(s), func(c Card[V]) bool { return c.Value != want })
	switch len(right) {
	case 0:
		return generator.Solution{}, &generator.Fault{
			Reason:   fmt.Sprintf("no card shows the right answer, “%s”", kind.Text(want)),
			Culprits: Map(s, Card[V].ID), Fixes: []generator.Fix{s.offer(want, kind)},
		}
	case 1:
		card := right[0]
		return generator.Solution{Answer: card.Label, Witnesses: []generator.Witness{{ID: card.ID(), Box: card.Box}}}, nil
	}
	return generator.Solution{}, &generator.Fault{
		Reason: fmt.Sprintf("%d cards show the right answer, “%s”", len(right), kind.Text(want)), Culprits: Map(right, Card[V].ID),
	}
}

// Boxes lists the boxes of the cards.
func (s Set[V]) Boxes() []geom.Box {
	boxes := make([]geom.Box, len(s))
	for i, card := range s {
		boxes[i] = card.Box
	}
	return boxes
}

// Bounds returns the box around all cards.
func (s Set[V]) Bounds() geom.Box {
	var bounds geom.Box
	for _, card := range s {
		bounds = bounds.Union(card.Box)
	}
	return bounds
}
