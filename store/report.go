package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Omission is a reason for leaving items out. It reads well after a number.
type Omission string

// The reasons for leaving items out.
const (
	OmitFiltered      Omission = "outside the filter"
	OmitUnreviewed    Omission = "not reviewed"
	OmitRejected      Omission = "rejected"
	OmitFlagged       Omission = "flagged"
	OmitDisputed      Omission = "disputed"
	OmitStale         Omission = "changed since the verdict"
	OmitContradiction Omission = "with boxes that contradict the answer"
	OmitInvalid       Omission = "made invalid by edits"
	OmitOtherVersion  Omission = "from another version of the task"
	OmitDiffering     Omission = "with a differing fingerprint"
	OmitImported      Omission = "from an imported dataset"
)

var statusOmissions = [statusCount]Omission{
	StatusNone: OmitUnreviewed, StatusRejected: OmitRejected, StatusFlagged: OmitFlagged, StatusDisputed: OmitDisputed, StatusStale: OmitStale,
}

// LeftOut counts the items that an operation leaves out, by reason.
type LeftOut map[Omission]int

// Total sums the counts.
func (l LeftOut) Total() int {
	total := 0
	for _, n := range l {
		total += n
	}
	return total
}

// String lists the reasons, commonest first: "12 not reviewed, 3 rejected".
func (l LeftOut) String() string {
	reasons := slices.Sorted(maps.Keys(l))
	slices.SortStableFunc(reasons, func(a, b Omission) int { return l[b] - l[a] })
	parts := make([]string, len(reasons))
	for i, why := range reasons {
		parts[i] = fmt.Sprintf("%d %s", l[why], why)
	}
	return strings.Join(parts, ", ")
}

// sentence continues a report, if anything was left out.
func (l LeftOut) sentence() string {
	if len(l) == 0 {
		return ""
	}
	return fmt.Sprintf(" Left out %d: %s.", l.Total(), l)
}

func wrote(n int, path string) string { return fmt.Sprintf("Wrote %s to %s.", itemCount(n), path) }

func itemCount(n int) string {
	if n == 1 {
		return "1 item"
	}
	return fmt.Sprintf("%d items", n)
}
