package generator

import (
	"maps"
	"slices"
)

// ShortcutInfo describes a solver that skips the key step of its task.
type ShortcutInfo struct {
	Name, Help string
	// Learned says that the solver sees a cue, and answers what was most often right for that cue in other items.
	// Otherwise what it sees is its guess.
	Learned bool
	// Limit and HardLimit are the highest accuracies allowed in the two presets, in percent. They are zero for a
	// solver that does part of the real work, which is only reported.
	Limit, HardLimit int
}

// ShortcutOf declares a shortcut on scenes of type S, which have been laid out.
type ShortcutOf[S Scene] struct {
	ShortcutInfo
	See func(S) string
	// Meaning says what an answer stands for, such as the text of the card with that label, and See is judged against
	// that: shuffled cards would hide any leak from a rule that learns labels. Nil means the answer itself.
	Meaning func(s S, answer string) string
}

// Shortcut is a ShortcutOf with its scene type hidden.
type Shortcut struct {
	ShortcutInfo
	observe func(s Scene, answer string) Observation
}

func (s ShortcutOf[S]) hideScene() Shortcut {
	return Shortcut{s.ShortcutInfo, func(scene Scene, answer string) Observation {
		if s.Meaning != nil {
			answer = s.Meaning(scene.(S), answer)
		}
		return Observation{Seen: s.See(scene.(S)), Answer: answer}
	}}
}

// Observation is what a shortcut saw of one item, beside the meaning of the item's answer.
type Observation struct {
	Seen, Answer string
}

// Observe shows an item to the shortcut.
func (s Shortcut) Observe(item *Placed) Observation {
	return s.observe(item.Scene, item.Answer.Value)
}

const folds = 5

// Hits counts the items that the shortcut answers rightly. A learned one is never tried on an item that it learned from.
func (s ShortcutInfo) Hits(items []Observation) int {
	hits := 0
	for fold := range folds {
		guess := func(seen string) string { return seen }
		if s.Learned {
			guess = learn(items, fold)
		}
		for i := fold; i < len(items); i += folds {
			if guess(items[i].Seen) == items[i].Answer {
				hits++
			}
		}
	}
	return hits
}

// learn returns the rule that gives a cue's most frequent answer outside one fold, and the most frequent of all for a
// cue that it never saw.
func learn(items []Observation, heldOut int) func(string) string {
	overall, byCue := map[string]int{}, map[string]map[string]int{}
	for i, item := range items {
		if i%folds == heldOut {
			continue
		}
		if byCue[item.Seen] == nil {
			byCue[item.Seen] = map[string]int{}
		}
		byCue[item.Seen][item.Answer]++
		overall[item.Answer]++
	}
	return func(seen string) string {
		counts, ok := byCue[seen]
		if !ok {
			counts = overall
		}
		best := ""
		for _, answer := range slices.Sorted(maps.Keys(counts)) {
			if counts[answer] > counts[best] {
				best = answer
			}
		}
		return best
	}
}
