package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"winnow/studio/look"
)

const noReason = "No reason"

// judge is the bar pinned to the bottom: problems, reason, bookmark and the verdict buttons.
type judge struct {
	in       *Inspector
	box      *fyne.Container
	reasons  []string
	reason   *look.Select
	bookmark *look.Button
	verdicts map[look.Verdict]*look.Button
}

func newJudge(in *Inspector, reasons []string) *judge {
	j := &judge{in: in, reasons: append([]string{""}, reasons...), verdicts: map[look.Verdict]*look.Button{}}
	options := []string{noReason}
	for i, reason := range reasons {
		options = append(options, fmt.Sprintf("%d   %s", i+1, reason))
	}
	j.reason = look.NewSelect(options, func(option string) {
		j.show() // The choice stands only once the host gives it back.
		in.Flush()
		tell(in.OnReason, j.reasons[slices.Index(options, option)])
	})
	j.reason.Tip = "Why the item is rejected or flagged (keys 1–9)"
	j.bookmark = look.NewButton("", look.IconBookmark, func() { tell(in.OnBookmark, !in.item.Bookmarked) })
	j.bookmark.Tip = "Bookmark (B)"
	j.box = look.Panel(look.Surface, look.Pad(look.Margin, 10, look.Column(8,
		in.summary.obstacles,
		look.Row(look.Gap, look.Grow(j.reason), j.bookmark),
		look.Row(look.Gap, j.button(look.Approved, "Approve", "A"), j.button(look.Rejected, "Reject", "X"), j.button(look.Flagged, "Flag", "F")))))
	return j
}

func (j *judge) button(verdict look.Verdict, text, key string) fyne.CanvasObject {
	b := look.NewButton(text, verdict.Icon(), func() {
		j.in.Flush()
		tell(j.in.OnVerdict, verdict)
	})
	b.Key, b.Tone = key, verdict.Tone()
	j.verdicts[verdict] = b
	return look.Grow(b)
}

func (j *judge) show() {
	item := j.in.item
	for verdict, button := range j.verdicts {
		button.SetActive(verdict == item.Verdict)
		button.SetEnabled(item.Key != "")
	}
	option := item.Reason // A colleague's list may hold a reason that is not on ours.
	if i := slices.Index(j.reasons, item.Reason); i > 0 {
		option = j.reason.Options[i]
	}
	j.reason.SetSelected(cmp.Or(option, noReason))
	j.reason.SetEnabled(item.Key != "")
	icon := look.IconBookmark
	if item.Bookmarked {
		icon = look.IconBookmarked
	}
	j.bookmark.SetIcon(icon)
	j.bookmark.SetActive(item.Bookmarked)
	j.bookmark.SetEnabled(item.Key != "")
}
