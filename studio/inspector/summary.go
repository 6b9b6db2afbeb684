package inspector

import (
	"cmp"

	"fyne.io/fyne/v2"

	"winnow/studio/look"
)

// longAnswer is the length from which an answer is set as a sentence.
const longAnswer = 14

// summary is the top of the panel: answer, standing, problems and prompt.
type summary struct {
	in                 *Inspector
	box                *fyne.Container
	answer, prompt     *look.Text
	problems, warnings *notice
	status             *look.Chip
	mode               *look.Segmented
	copy               *look.Button
}

func newSummary(in *Inspector) *summary {
	s := &summary{
		in: in, answer: look.Paragraph(""), prompt: look.Paragraph(""), status: look.VerdictBadge(look.Unjudged),
		problems: newNotice(look.IconWarning, look.Bad), warnings: newNotice(look.IconInfo, look.Warn),
	}
	s.answer.Style.Bold, s.prompt.TextSize = true, 12.5
	s.mode = look.NewSegmented([]string{"Answer", "With boxes"}, func(int) {
		s.show()
		in.relayout()
	})
	s.mode.Buttons[0].Tip, s.mode.Buttons[1].Tip = "The prompt that asks for the answer only", "The prompt that asks for the answer and its boxes"
	s.copy = look.SmallButton("", look.IconCopy, "Copy the prompt", func() { in.copy("prompt", s.prompt.Text) })
	s.box = look.Column(10,
		look.Card(look.Column(0, look.Row(look.Gap, look.Grow(look.Heading("Answer")), s.status), s.answer)),
		s.problems.box, s.warnings.box,
		look.NewSection("Prompt", true, s.prompt, s.mode, s.copy).Box)
	return s
}

func (s *summary) show() {
	item := s.in.item
	s.answer.TextSize = 28
	if len(item.Answer) >= longAnswer {
		s.answer.TextSize = 16
	}
	s.answer.SetText(cmp.Or(item.Answer, "–"))
	s.status.SetVerdict(item.Status)
	s.problems.show(item.Problems)
	s.warnings.show(item.Warnings)
	if s.mode.Selected() == 0 {
		s.prompt.SetText(item.AnswerPrompt)
	} else {
		s.prompt.SetText(item.AnnotationPrompt)
	}
}

// notice is a card of coloured lines, shown only while it has some.
type notice struct {
	box  *fyne.Container
	text *look.Text
}

func newNotice(icon look.Icon, tone fyne.ThemeColorName) *notice {
	n := &notice{text: look.Hint("", tone)}
	n.text.TextSize = 12
	n.box = look.Card(look.Row(8, look.Glyph(icon.In(tone), 16), look.Grow(n.text)))
	return n
}

func (n *notice) show(lines []string) {
	setLines(n.text, lines...)
	look.SetVisible(n.box, len(lines) > 0)
}
