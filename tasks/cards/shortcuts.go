package cards

import (
	"fmt"
	"slices"

	"winnow/generator"
)

// Limit is the accuracy, in percent, that no rule may exceed on six cards without the picture.
const Limit = 20

// Best returns the label of the first card with the highest score.
func (s Set[V]) Best(score func(V) int) string {
	scores := Map(s, func(c Card[V]) int { return score(c.Value) })
	return s[slices.Index(scores, slices.Max(scores))].Label
}

// Shortcuts declares the rules that guess from six cards alone. Distance counts the edits between two values, and rank
// orders them.
func Shortcuts[S generator.Scene, V comparable](of func(S) Set[V], distance func(a, b V) int, rank func(V) int) []generator.ShortcutOf[S] {
	neighbours := func(s Set[V], v V) (count int) {
		for _, card := range s {
			if distance(v, card.Value) == 1 {
				count++
			}
		}
		return count
	}
	remoteness := func(s Set[V], v V) (sum int) {
		for _, card := range s {
			sum += distance(v, card.Value)
		}
		return sum
	}
	rule := func(name, help string, learned bool, see func(Set[V]) string) generator.ShortcutOf[S] {
		return generator.ShortcutOf[S]{
			ShortcutInfo: generator.ShortcutInfo{Name: name, Help: help, Learned: learned, Limit: Limit, HardLimit: Limit},
			See:          func(scene S) string { return see(of(scene)) },
		}
	}
	return []generator.ShortcutOf[S]{
		rule("most_neighbours", "Picks the card with the most cards one edit away.", false, func(s Set[V]) string {
			return s.Best(func(v V) int { return neighbours(s, v) })
		}),
		rule("central_card", "Picks the card that is closest to all the others.", false, func(s Set[V]) string {
			return s.Best(func(v V) int { return -remoteness(s, v) })
		}),
		rule("odd_card", "Picks the card that is least like the others.", false, func(s Set[V]) string {
			return s.Best(func(v V) int { return remoteness(s, v) })
		}),
		rule("neighbour_pattern", "Learns from how many cards are one edit away from each card.", true, func(s Set[V]) string {
			return fmt.Sprint(Map(s, func(c Card[V]) int { return neighbours(s, c.Value) }))
		}),
		rule("extreme_cards", "Learns from which cards come first and last when sorted.", true, func(s Set[V]) string {
			return s.Best(rank) + s.Best(func(v V) int { return -rank(v) })
		}),
	}
}

// Partial declares a solver that does part of the real work, and so has no limit.
func Partial[S generator.Scene](name, help string, guess func(S) string) generator.ShortcutOf[S] {
	return generator.ShortcutOf[S]{ShortcutInfo: generator.ShortcutInfo{Name: name, Help: help}, See: guess}
}
