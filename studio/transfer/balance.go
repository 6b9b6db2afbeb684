package transfer

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"winnow/generator"
	"winnow/store"
	"winnow/studio/charts"
	"winnow/studio/look"
)

// balance shows the answers of an export, one task at a time, beginning with one that is skewed.
type balance struct {
	box *fyne.Container

	catalogue generator.Catalogue
	tasks     []store.TaskBalance
	pick      *look.Select
	verdict   *look.Chip
	chart     *charts.Columns
	detail    *look.Text
}

func newBalance(catalogue generator.Catalogue, resized func()) *balance {
	b := &balance{catalogue: catalogue, verdict: look.NewChip("", look.Good), chart: charts.NewColumns(34), detail: look.Hint("", look.Muted)}
	b.pick = look.NewSelect(nil, func(title string) {
		b.show(slices.Index(b.pick.Options, title))
		resized()
	})
	b.box = look.Column(4, look.Row(8, look.Heading("Answers"), b.verdict, look.Grow(), look.Width(230, b.pick)), b.chart, b.detail)
	b.box.Hide()
	return b
}

func (b *balance) set(tasks []store.TaskBalance) {
	b.tasks = slices.DeleteFunc(slices.Clone(tasks), func(t store.TaskBalance) bool { return len(t.Answers.Bars) == 0 })
	if look.SetVisible(b.box, len(b.tasks) > 0); len(b.tasks) == 0 {
		return
	}
	b.pick.Options = nil
	var skewed, few int
	for _, t := range b.tasks {
		title := b.catalogue.Title(t.Task)
		if tooFew(t) {
			few++
		}
		if t.Skewed() {
			skewed, title = skewed+1, title+" (skewed)"
		}
		b.pick.Options = append(b.pick.Options, title)
	}
	look.SetVisible(b.pick, len(b.tasks) > 1)
	switch {
	case few == len(b.tasks):
		b.verdict.Set("Too few items to tell", look.Icon{}, look.Muted)
	case skewed == 0 && few > 0:
		b.verdict.Set(fmt.Sprintf("Too few items to tell in %d of %d tasks", few, len(b.tasks)), look.Icon{}, look.Muted)
	case skewed == 0:
		b.verdict.Set("Balanced", look.IconApprove, look.Good)
	case len(b.tasks) == 1:
		b.verdict.Set("Skewed", look.IconWarning, look.Warn)
	default:
		b.verdict.Set(fmt.Sprintf("Skewed in %d of %d tasks", skewed, len(b.tasks)), look.IconWarning, look.Warn)
	}
	b.show(max(0, slices.IndexFunc(b.tasks, store.TaskBalance.Skewed)))
}

// tooFew reports whether a task has no skew merely because it has fewer items than answers.
func tooFew(t store.TaskBalance) bool {
	var items int
	for _, bar := range t.Answers.Bars {
		items += bar.Count
	}
	return !t.Skewed() && items < max(2, len(t.Answers.Bars))
}

func (b *balance) show(index int) {
	task := b.tasks[index]
	b.pick.SetSelected(b.pick.Options[index])
	var bars []charts.Bar
	for _, bar := range task.Answers.Bars {
		bars = append(bars, charts.Bar{Label: bar.Value, Count: bar.Count})
	}
	b.chart.SetBars(bars)
	byCount := func(x, y charts.Bar) int { return x.Count - y.Count }
	least, most := slices.MinFunc(bars, byCount), slices.MaxFunc(bars, byCount)
	switch {
	case task.Skewed():
		rarely := "only " + look.Count(least.Count)
		if least.Count == 0 {
			rarely = "never"
		}
		b.detail.Set(fmt.Sprintf("“%s” is the answer %s times and “%s” %s, which rewards guessing.",
			most.Label, look.Count(most.Count), least.Label, rarely), look.Warn)
	case tooFew(task):
		b.detail.Set("There are too few items for every answer to occur.", look.Muted)
	case least.Count == most.Count:
		b.detail.Set(look.Count(most.Count)+" of each answer.", look.Muted)
	default:
		b.detail.Set(fmt.Sprintf("%s to %s of each answer.", look.Count(least.Count), look.Count(most.Count)), look.Muted)
	}
}
