package path

import (
	"fmt"
	"slices"
	"strconv"

	"winnow/generator"
	"winnow/generator/geom"
)

// The limited shortcuts see the prompt, the route and the letters, but no icon.
var neighborShortcuts = []generator.ShortcutOf[*scene]{
	{ShortcutInfo: lettersOnly("prompt_query", "Learns the letter from the question, without the picture."), See: queryOf},
	{
		ShortcutInfo: lettersOnly("letter_rank", "Learns from the question which lettered stop, counted from START, is right."),
		See:          queryOf, Meaning: letterRank,
	},
	{
		ShortcutInfo: lettersOnly("letter_places", "Learns the same from the question and the letters' places on the route."),
		See:          func(s *scene) string { return fmt.Sprint(s.Query, s.lettered()) }, Meaning: letterRank,
	},
	{
		ShortcutInfo: generator.ShortcutInfo{
			Name: "any_appearance", Help: "Ignores the ordinal: takes the first letter on the right side of any appearance.",
		},
		See: func(s *scene) string {
			var beside []int
			for _, i := range s.positionsOf(s.Named[0]) {
				beside = append(beside, i+s.Query.step())
			}
			return s.firstLetterAt(beside...)
		},
	},
	{
		ShortcutInfo: generator.ShortcutInfo{Name: "either_side", Help: "Ignores the side: takes the first letter next to the right appearance."},
		See:          func(s *scene) string { return s.firstLetterAt(s.anchor()-1, s.anchor()+1) },
	},
	{
		ShortcutInfo: generator.ShortcutInfo{Name: "nearest_letter", Help: "Takes the letter nearest on the page to the right appearance."},
		See: func(s *scene) string {
			anchor := s.anchor()
			away := func(i int) int { return geom.Dist2(s.Stops[i].Center, s.Stops[anchor].Center) }
			others := slices.DeleteFunc(s.lettered(), func(i int) bool { return i == anchor })
			return s.Stops[slices.MinFunc(others, func(a, b int) int { return away(a) - away(b) })].Letter
		},
	},
}

func lettersOnly(name, help string) generator.ShortcutInfo {
	return generator.ShortcutInfo{Name: name, Help: help, Learned: true, Limit: 20, HardLimit: 20}
}

func queryOf(s *scene) string { return string(s.Query) }

func letterRank(s *scene, letter string) string {
	return strconv.Itoa(slices.IndexFunc(s.lettered(), func(i int) bool { return s.Stops[i].Letter == letter }))
}

// firstLetterAt returns the letter that the route reaches first among some positions.
func (s *scene) firstLetterAt(positions ...int) string {
	for _, i := range s.lettered() {
		if slices.Contains(positions, i) {
			return s.Stops[i].Letter
		}
	}
	return ""
}
