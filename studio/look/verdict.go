package look

import "fyne.io/fyne/v2"

// Verdict is how an item, or one reviewer's judgement of it, is shown.
type Verdict string

// The verdicts.
const (
	Unjudged Verdict = ""
	Approved Verdict = "approved"
	Rejected Verdict = "rejected"
	Flagged  Verdict = "flagged"
	Disputed Verdict = "disputed"
	Stale    Verdict = "stale"
)

var verdictLooks = map[Verdict]struct {
	label string
	icon  Icon
}{
	Unjudged: {"Unreviewed", IconUnjudged.In(Muted)},
	Approved: {"Approved", IconApprove.In(Good)},
	Rejected: {"Rejected", IconReject.In(Bad)},
	Flagged:  {"Flagged", IconFlag.In(Warn)},
	Disputed: {"Disputed", IconDisputed.In(Violet)},
	Stale:    {"Stale", IconStale.In(Muted)},
}

// Label returns the verdict's name for people.
func (v Verdict) Label() string { return verdictLooks[v].label }

// Icon returns the verdict's symbol, in its colour.
func (v Verdict) Icon() Icon {
	if known, ok := verdictLooks[v]; ok {
		return known.icon
	}
	return Unjudged.Icon()
}

// Tone returns the verdict's colour.
func (v Verdict) Tone() fyne.ThemeColorName { return v.Icon().tone }

// VerdictBadge returns a chip that shows a verdict by symbol, word and colour.
func VerdictBadge(v Verdict) *Chip {
	return extend(&Chip{text: v.Label(), icon: v.Icon(), tone: v.Tone()})
}

// SetVerdict makes the chip show a verdict.
func (c *Chip) SetVerdict(v Verdict) { c.Set(v.Label(), v.Icon(), v.Tone()) }
