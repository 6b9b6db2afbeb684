package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"winnow/generator"
	"winnow/studio/look"
)

// controlWidth is the width of a control that stands beside its label.
const controlWidth = 186

// target names a field of an object of an item.
type target struct{ key, object, field string }

// fieldRow edits one value. It has a control of each kind, and shows the one that its field needs.
type fieldRow struct {
	in     *Inspector
	target target // zero while the row is not in use
	field  generator.Field

	label, refusal *look.Text
	pick           *look.Select
	stepper        *look.Stepper
	number, text   *draft
}

func newFieldRow(in *Inspector) (*fieldRow, fyne.CanvasObject) {
	r := &fieldRow{in: in, label: look.Paragraph(""), refusal: look.Hint("", look.Bad)}
	r.pick, r.stepper = look.NewSelect(nil, r.picked), look.NewStepper(r.step)
	r.number, r.text = newDraft(r.stepper.Entry, r.typed), newDraft(look.NewEntry(""), r.typed)
	controls := look.Column(0, r.pick, r.stepper.Box, r.text.Entry)
	return r, look.Column(2, look.Row(look.Gap, look.Grow(r.label), look.Width(controlWidth, controls)), r.refusal)
}

func (r *fieldRow) show(t target, field generator.Field) {
	if t != r.target || field.Value != r.field.Value {
		setLines(r.refusal)
	}
	r.target, r.field = t, field
	r.label.SetText(cmp.Or(field.Label, field.Name))
	look.SetVisible(r.pick, field.Kind == generator.PickField)
	look.SetVisible(r.stepper.Box, field.Kind == generator.NumberField)
	look.SetVisible(r.text.Entry, field.Kind == generator.TextField)
	r.showValue()
}

// showValue shows the host's value, except where the user is typing.
func (r *fieldRow) showValue() {
	switch field := r.field; field.Kind {
	case generator.PickField:
		r.pick.Options = nil
		for _, choice := range field.Choices {
			r.pick.Options = append(r.pick.Options, worded(choice))
		}
		r.pick.SetSelected(worded(field.Value))
	case generator.NumberField:
		r.number.show(field.Value, true)
		n, _ := strconv.Atoi(field.Value)
		r.stepper.Limit(n, field.Min, field.Max)
	default:
		if r.text.PlaceHolder != field.Hint {
			r.text.SetPlaceHolder(field.Hint)
		}
		r.text.show(field.Value, true)
	}
}

func (r *fieldRow) report(value string) {
	setLines(r.refusal)
	r.in.edit(r.target.key, generator.Edit{Object: r.target.object, Field: r.target.field, Value: value})
}

func worded(choice string) string { return strings.ReplaceAll(choice, "_", " ") }

func (r *fieldRow) picked(option string) {
	// A menu may outlast the choices that it was opened with.
	at := slices.Index(r.pick.Options, option)
	if at < 0 {
		r.showValue()
		return
	}
	choice := r.field.Choices[at]
	r.in.Flush()
	r.report(choice)
}

func (r *fieldRow) typed(text string) {
	if text = strings.TrimSpace(text); text == r.field.Value {
		r.showValue()
	} else {
		r.report(text)
	}
}

// step starts from the number in sight, which may be typed or ahead of a slow host.
func (r *fieldRow) step(by int) {
	n, err := strconv.Atoi(strings.TrimSpace(r.number.Text))
	if err != nil {
		n, _ = strconv.Atoi(r.field.Value)
	}
	within := func(n int) int { return max(r.field.Min, min(n, r.field.Max)) }
	value := strconv.Itoa(within(within(n) + by))
	if value == r.number.Text && !r.number.typed {
		return
	}
	r.number.typed = false
	r.in.Flush()
	r.number.Replace(value)
	r.report(value)
}

// refuse puts the host's value back, and says why.
func (r *fieldRow) refuse(why string) {
	r.showValue()
	setLines(r.refusal, why)
}

func (r *fieldRow) flush() {
	r.number.flush()
	r.text.flush()
}

// leave ends the row's use for its target.
func (r *fieldRow) leave() {
	r.flush()
	r.number.Blur()
	r.text.Blur()
	r.target = target{}
}
