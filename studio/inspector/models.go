package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"winnow/studio/look"
)

// answerLength is how many characters of a model's answer fit in its row.
const answerLength = 12

// models lists what each model answered, and shows the chosen one's response.
type models struct {
	in      *Inspector
	section *look.Section
	score   *look.Text
	rows    list[*look.Button]

	chosen  *fyne.Container
	outcome *look.Text
	copy    *look.Button
	reader  *reader

	shown   responseID
	text    string
	loading bool
	// post runs a function on the UI thread.
	post func(func())
}

// responseID tells responses apart without reading them.
type responseID struct{ key, model, outcome string }

func newModels(in *Inspector) *models {
	m := &models{in: in, score: look.Caption(""), outcome: look.Hint("", look.Muted), reader: newReader(in), post: fyne.Do}
	m.rows = list[*look.Button]{box: look.Column(1), build: func(i int) (*look.Button, fyne.CanvasObject) {
		row := look.NewButton("Model", look.IconApprove, func() { tell(in.OnModel, in.item.Results[i].Model) })
		row.Kind, row.Leading = look.Flat, true
		return row, row
	}}
	m.copy = look.SmallButton("", look.IconCopy, "Copy the response", func() { in.copy("response", m.text) })
	m.chosen = look.Card(look.Column(4, look.Row(look.Gap, look.Grow(m.outcome), m.copy), m.reader.box))
	m.section = look.NewSection("Models", true, look.Column(look.Gap, m.rows.box, m.chosen), m.score)
	return m
}

func (r Result) symbol() (look.Icon, fyne.ThemeColorName) {
	switch {
	case !r.Parsed:
		return look.IconMinus, look.Warn
	case r.Right:
		return look.IconApprove, look.Good
	}
	return look.IconReject, look.Bad
}

// brief is the end of a result's row.
func (r Result) brief() string {
	if !r.Parsed {
		return "no answer"
	}
	if answer := []rune(r.Answer); len(answer) > answerLength {
		return string(answer[:answerLength-1]) + "…"
	}
	return r.Answer
}

// outcome words a result. figures is the plural of what the item marks.
func (r Result) outcome(figures string) string {
	words := "No answer was found in the response."
	switch {
	case r.Parsed && r.Right:
		words = fmt.Sprintf("Right: %.200s.", r.Answer)
	case r.Parsed:
		words = fmt.Sprintf("Wrong: %.200s.", r.Answer)
	}
	if r.HasAnnotation {
		words += fmt.Sprintf(" Its %s, in yellow, score %.2f.", figures, r.AnnotationReward)
	}
	return words
}

func (m *models) show() {
	item := m.in.item
	look.SetVisible(m.section.Box, len(item.Results) > 0)
	var right int
	for i, row := range m.rows.take(len(item.Results)) {
		r := item.Results[i]
		if r.Right {
			right++
		}
		row.Tip = r.Model + "\n" + r.outcome(m.in.figures())
		if icon, tone := r.symbol(); row.Key != r.brief() || row.Icon != icon || row.Tone != tone {
			row.Key, row.Icon, row.Tone = r.brief(), icon, tone
			row.Refresh()
		}
		row.SetText(r.Model)
		row.SetActive(r.Model == item.Model)
	}
	m.score.SetText(fmt.Sprintf("%d of %d right", right, len(item.Results)))
	m.showChosen()
}

// showChosen loads the chosen response. One load runs at a time, however fast the items go by.
func (m *models) showChosen() {
	item := m.in.item
	at := slices.IndexFunc(item.Results, func(r Result) bool { return r.Model == item.Model })
	look.SetVisible(m.chosen, at >= 0)
	if at < 0 {
		return
	}
	r := item.Results[at]
	id := responseID{item.Key, r.Model, r.outcome(m.in.figures())}
	m.outcome.SetText(id.outcome)
	m.copy.SetEnabled(id == m.shown && m.text != "")
	look.SetVisible(m.reader.box, r.Response != nil)
	if r.Response == nil || id == m.shown || m.loading {
		return
	}
	m.loading = true
	go func() {
		text := r.Response()
		lines := breakLines(cmp.Or(text, "(empty)"), m.reader.columns)
		m.post(func() {
			m.loading, m.shown, m.text = false, id, text
			m.reader.show(lines)
			m.showChosen()
			m.in.relayout()
		})
	}()
}
