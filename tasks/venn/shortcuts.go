package venn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"winnow/generator"
)

// The limited shortcuts see the icons without the marker, or the regions' totals without the target.
var sameRegionShortcuts = []generator.ShortcutOf[*Scene]{
	limited("most_targets", "Counts the targets in the region that has most.", false, func(s *Scene) string {
		return strconv.Itoa(slices.Max(contenderCounts(s)))
	}),
	limited("fewest_targets", "Counts the targets in the region that has fewest, but some.", false, func(s *Scene) string {
		return strconv.Itoa(slices.Min(contenderCounts(s)))
	}),
	limited("all_targets", "Learns from the number of targets in the whole picture.", true, targetTotal),
	limited("target_counts", "Learns from each region's number of targets, without the marker.", true, func(s *Scene) string {
		return fmt.Sprint(contenderCounts(s))
	}),
	limited("no_marker", "Learns from each region's targets and decoys, without the marker.", true, func(s *Scene) string {
		return fmt.Sprint(sortedTallies(s))
	}),
	limited("all_neighbours", "Counts every other icon in the marked icon's region.", false, func(s *Scene) string {
		return strconv.Itoa(s.tallies()[s.markedRegion()].total - 1)
	}),
	limited("no_target", "Learns from each region's number of icons and the marker, without the target.", true, func(s *Scene) string {
		var totals [regions]int
		for i, t := range sortedTallies(s) {
			totals[i] = t.total
		}
		return fmt.Sprint(s.tallies()[s.markedRegion()].total, totals)
	}),
	{
		ShortcutInfo: generator.ShortcutInfo{Name: "ignore_color", Help: "Counts the named shape in the right region, in any colour."},
		See: func(s *Scene) string {
			blind := *s
			blind.Target = Target{Shape: s.Target.Shape}
			return strconv.Itoa(blind.tallies()[s.markedRegion()].targets)
		},
	},
}

func limited(name, help string, learned bool, see func(*Scene) string) generator.ShortcutOf[*Scene] {
	return generator.ShortcutOf[*Scene]{
		ShortcutInfo: generator.ShortcutInfo{Name: name, Help: help, Learned: learned, Limit: 45, HardLimit: 35},
		See:          see,
	}
}

// contenderCounts lists, in rising order, the targets of the regions that have both targets and decoys.
// Where an edit has left no such region, it lists a zero.
func contenderCounts(s *Scene) []int {
	var counts []int
	for _, t := range s.tallies() {
		if 0 < t.targets && t.targets < t.total {
			counts = append(counts, t.targets)
		}
	}
	if counts == nil {
		return []int{0}
	}
	slices.Sort(counts)
	return counts
}

// sortedTallies forgets which region is which. The sampler treats them alike, so that only helps a learner.
func sortedTallies(s *Scene) [regions]tally {
	tallies := s.tallies()
	slices.SortFunc(tallies[:], func(a, b tally) int { return cmp.Or(a.total-b.total, a.targets-b.targets) })
	return tallies
}
