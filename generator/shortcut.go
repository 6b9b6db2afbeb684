package generator

import "slices"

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

// Folds is the number of parts into which items are dealt, so that a rule can be tried on one and learn from the others.
const Folds = 5

// Hits counts the items that the shortcut answers rightly, of items that are independent of each other.
func (s ShortcutInfo) Hits(items []Observation) int {
	folds := make([]int, len(items))
	for i := range folds {
		folds[i] = i % Folds
	}
	return len(slices.DeleteFunc(s.Right(items, folds), func(right bool) bool { return !right }))
}

// Right says of each item whether the shortcut answers it rightly. A learned one never learns from the item's own fold.
func (s ShortcutInfo) Right(items []Observation, folds []int) []bool {
	right := make([]bool, len(items))
	for fold := range Folds {
		guess := func(seen string) string { return seen }
		if s.Learned {
			guess = learn(items, folds, fold)
		}
		for i, item := range items {
			if folds[i] == fold {
				right[i] = guess(item.Seen) == item.Answer
			}
		}
	}
	return right
}

// learn returns the rule that gives a cue's most frequent answer outside one fold, and the most frequent of all for a
// cue that it never saw.
func learn(items []Observation, folds []int, heldOut int) func(string) string {
	overall, byCue := map[string]int{}, map[string]map[string]int{}
	for i, item := range items {
		if folds[i] == heldOut {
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
		best, most := "", 0
		for answer, count := range counts {
			if count > most || count == most && answer < best {
				best, most = answer, count
			}
		}
		return best
	}
}
