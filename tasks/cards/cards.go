// Package cards is what multiple-choice scenes share: labelled option cards, their layout and painting, and the
// shortcuts that look at nothing else.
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

// Pick solves an item whose right value is want, which a fault calls name. Exactly one card must show it.
func (s Set[V]) Pick(want V, name string) (generator.Solution, error) {
	right := slices.DeleteFunc(slices.Clone(s), func(c Card[V]) bool { return c.Value != want })
	switch len(right) {
	case 0:
		return generator.Solution{}, s.fault("no card shows the right answer, %s", name)
	case 1:
		card := right[0]
		return generator.Solution{Answer: card.Label, Witnesses: []generator.Witness{{ID: card.ID(), Box: card.Box}}}, nil
	}
	return generator.Solution{}, right.fault("%d cards show the right answer, %s", len(right), name)
}

func (s Set[V]) fault(format string, args ...any) error {
	fault := &generator.Fault{Reason: fmt.Sprintf(format, args...)}
	for _, card := range s {
		fault.Culprits = append(fault.Culprits, card.ID())
	}
	return fault
}

// Check returns a fault for the first card whose value is not valid; rule says what a card must show.
func (s Set[V]) Check(valid func(V) bool, rule string) error {
	for i, card := range s {
		if !valid(card.Value) {
			return s[i:i+1].fault("card %s must show %s", card.Label, rule)
		}
	}
	return nil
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
