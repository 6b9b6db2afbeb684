package inspector

import (
	"strconv"

	"fyne.io/fyne/v2"

	"winnow/generator/audit"
	"winnow/studio/look"
)

// checks lists the item's automatic checks. Those that fail are among the warnings too, so the list can stay folded.
type checks struct {
	section *look.Section
	tally   *look.Chip
	rows    list[checkRow]
}

type checkRow struct {
	mark *look.Chip
	text *look.Text
}

func newChecks() *checks {
	c := &checks{tally: look.NewChip("", look.Good), rows: list[checkRow]{box: look.Column(4), build: func(int) (checkRow, fyne.CanvasObject) {
		row := checkRow{look.NewChip("", look.Good), look.Hint("", look.Ink)}
		return row, look.Row(look.Gap, row.mark, look.Grow(row.text))
	}}}
	c.section = look.NewSection("Checks", false, c.rows.box, c.tally)
	return c
}

func (c *checks) show(results []audit.ItemCheck) {
	look.SetVisible(c.section.Box, len(results) > 0)
	failed := 0
	for i, row := range c.rows.take(len(results)) {
		row.text.SetText(results[i].Text)
		if results[i].OK {
			row.mark.Set("", look.IconApprove, look.Good)
			continue
		}
		failed++
		row.mark.Set("", look.IconWarning, look.Bad)
	}
	if failed > 0 {
		c.tally.Set(strconv.Itoa(failed)+" doubtful", look.IconWarning, look.Bad)
		return
	}
	c.tally.Set(strconv.Itoa(len(results))+" passed", look.IconApprove, look.Good)
}
