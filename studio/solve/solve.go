// Package solve is the panel of Solve mode: the prompt, the reviewer's own answer, and then the truth.
package solve

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"winnow/studio/inspector"
	"winnow/studio/look"
)

// mostChoices is how many answers still get a button each.
const mostChoices = 12

// Puzzle is what the panel shows. It holds the truth only once there is an outcome.
type Puzzle struct {
	Key, Prompt string
	Choices     []string
	Outcome     *Outcome
}

// Outcome is an attempt beside the truth.
type Outcome struct {
	Given, Truth string
	Right        bool
	Took         time.Duration
}

// Panel takes the inspector's place.
type Panel struct {
	// Box is the object to place.
	Box *fyne.Container

	answered func(answer string)
	key      string
	prompt   *look.Text
	body     *fyne.Container
	field    *look.Entry
	choices  *fyne.Container
	offered  string
	question *fyne.Container

	result         *fyne.Container
	verdict, truth *look.Text
}

// New returns a panel that reports an answer, and the wish for the next item.
func New(answered func(answer string), next func()) *Panel {
	p := &Panel{
		answered: answered, prompt: look.Paragraph(""), field: look.NewEntry("Type your answer"),
		choices: container.NewGridWithColumns(mostChoices / 2), verdict: look.NewText(""), truth: look.Paragraph(""),
	}
	p.verdict.TextSize, p.verdict.Style.Bold = 22, true
	p.field.OnSubmitted = func(string) { p.Submit() }
	check := look.PrimaryButton("Check", look.Icon{}, p.Submit)
	onward := look.PrimaryButton("Next item", look.IconNext, next)
	check.Key, onward.Key = "Enter", "Enter"
	p.question = look.Column(8, look.Heading("Your answer"), p.choices, look.Row(look.Gap, look.Grow(p.field), check),
		look.Hint("Drag on the picture to mark your evidence, if you like. Esc leaves Solve mode.", look.Muted))
	p.result = look.Column(8, p.verdict, p.truth, onward)
	p.body = look.Pad(look.Margin, look.Margin, look.Column(8, look.Heading("Prompt"), p.prompt))
	foot := look.Panel(look.Surface, look.Pad(look.Margin, look.Margin, look.Column(0, p.question, p.result)))
	p.Box = look.Width(inspector.Width, look.Panel(look.Sidebar, look.Frame(nil, foot, nil, nil, container.NewVScroll(p.body))))
	return p
}

// Set shows a puzzle, or nothing if it has no key.
func (p *Panel) Set(puzzle Puzzle) {
	if puzzle.Key != p.key {
		p.key = puzzle.Key
		p.field.Replace("")
	}
	p.prompt.SetText(puzzle.Prompt)
	p.offer(puzzle.Choices)
	look.SetVisible(p.question, puzzle.Key != "" && puzzle.Outcome == nil)
	look.SetVisible(p.result, puzzle.Outcome != nil)
	if outcome := puzzle.Outcome; outcome != nil {
		p.field.Blur()
		p.showOutcome(*outcome)
	}
	look.Relayout(p.body)
	look.Relayout(p.Box)
}

func (p *Panel) showOutcome(o Outcome) {
	took := o.Took.Round(100 * time.Millisecond)
	if o.Right {
		p.verdict.Set("Right", look.Good)
		p.truth.SetText(fmt.Sprintf("The answer is %s. You took %s.", o.Truth, took))
		return
	}
	p.verdict.Set("Missed", look.Bad)
	p.truth.SetText(fmt.Sprintf("The answer is %s; you gave %s after %s. The item is tagged for a second look, and not judged.", o.Truth, o.Given, took))
}

func (p *Panel) offer(choices []string) {
	if len(choices) > mostChoices {
		choices = nil
	}
	if offered := strings.Join(choices, "\n"); offered != p.offered {
		p.offered, p.choices.Objects = offered, nil
		for _, choice := range choices {
			p.choices.Add(look.NewButton(choice, look.Icon{}, func() { p.answered(choice) }))
		}
	}
	look.SetVisible(p.choices, len(choices) > 0)
}

// Type puts the cursor in the field and types a character.
func (p *Panel) Type(r rune) {
	p.field.Focus()
	p.field.TypedRune(r)
}

// Submit reports what has been typed, if anything.
func (p *Panel) Submit() {
	if answer := strings.TrimSpace(p.field.Text); answer != "" {
		p.answered(answer)
	}
}
