package audit

import "fmt"

// duplicates tells copies, which are a fault, from the puzzles that different seeds happen to share, which any task with
// few puzzles has.
func (r *run) duplicates() {
	type origin struct{ puzzle, draw string }
	originOf := func(s *Subject) origin {
		if s.Foreign {
			return origin{puzzle: s.ContentKey}
		}
		return origin{s.ContentKey, s.Draw}
	}
	known := those(r.all, func(s *Subject) bool { return s.ContentKey != "" })
	origins, puzzles := map[origin]int{}, map[string]bool{}
	for _, s := range known {
		origins[originOf(s)]++
		puzzles[s.ContentKey] = true
	}
	if copies := those(known, func(s *Subject) bool { return origins[originOf(s)] > 1 }); len(copies) > 0 {
		r.fault(fmt.Sprintf("%d items are copies of one another; %d of them could go.", len(copies), len(known)-len(origins)), copies)
	}
	if repeats := len(origins) - len(puzzles); repeats > 0 {
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("%s: another seed has the same puzzle by chance for %d of %d items. A search gives distinct ones.",
			r.task, repeats, len(known)))
	}
}

func (r *run) splitLeaks() {
	split := those(r.all, func(s *Subject) bool { return s.Split != "" })
	for _, kin := range []struct {
		what string
		link func(*Subject) string
	}{
		{"the same puzzle as an item", func(s *Subject) string { return s.ContentKey }},
		{"their twin", func(s *Subject) string { return s.PairID }},
	} {
		first, leaks := map[string]string{}, map[string]bool{}
		for _, s := range split {
			if link := kin.link(s); first[link] == "" {
				first[link] = s.Split
			} else if link != "" && first[link] != s.Split {
				leaks[link] = true
			}
		}
		if items := those(split, func(s *Subject) bool { return leaks[kin.link(s)] }); len(items) > 0 {
			r.fault(fmt.Sprintf("%d items have %s in another split.", len(items), kin.what), items)
		}
	}
}
