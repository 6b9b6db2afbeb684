package form

import (
	"slices"

	"fyne.io/fyne/v2"

	"winnow/generator"
	"winnow/studio/look"
)

// Preset is a named set of all of a task's values, those of the look included.
type Preset struct {
	Name   string
	Params generator.Params
}

// saved is the row of named presets.
type saved struct {
	form    *Form
	presets []Preset
	current int // the preset that the values match, or -1

	box          *fyne.Container
	choice       *look.Select
	save, remove *look.Button
}

func newSaved(f *Form) *saved {
	s := &saved{form: f, current: -1, choice: look.NewSelect(nil, nil)}
	s.choice.OnTapped = func() { look.ShowMenu(s.menu(), s.choice) }
	s.save = look.SmallButton("Save", look.IconPlus, "Save these values as a named preset", func() {
		if f.OnSavePreset != nil {
			f.OnSavePreset()
		}
	})
	s.remove = look.SmallButton("", look.IconDelete, "Delete this preset", func() {
		if f.OnDeletePreset != nil {
			f.OnDeletePreset(s.presets[s.current].Name)
		}
	})
	s.box = look.Row(2, look.Grow(s.choice), s.remove, s.save)
	return s
}

// SetPresets lists the named presets of the task on show.
func (f *Form) SetPresets(presets []Preset) {
	same := func(a, b Preset) bool { return a.Name == b.Name && a.Params.Equal(b.Params) }
	if slices.EqualFunc(presets, f.saved.presets, same) {
		return
	}
	f.saved.presets = slices.Clone(presets)
	if f.task != nil {
		f.read()
	}
}

func (s *saved) menu() *fyne.Menu {
	menu := fyne.NewMenu("")
	for i, preset := range s.presets {
		menu.Items = append(menu.Items, &fyne.MenuItem{Label: preset.Name, Checked: i == s.current, Action: func() {
			s.choice.SetSelected(preset.Name)
			s.form.fill(preset.Params)
			s.form.edited()
		}})
	}
	return menu
}

// show names the preset that the values match. Of several it keeps the one that was chosen.
func (s *saved) show(params generator.Params, valid bool) {
	s.current = -1
	for i, preset := range s.presets {
		differs := func(p generator.Param) bool { return params.Of(p) != preset.Params.Of(p) }
		if !slices.ContainsFunc(s.form.task.Params, differs) && (s.current < 0 || preset.Name == s.choice.Selected()) {
			s.current = i
		}
	}
	switch {
	case s.current >= 0:
		s.choice.SetSelected(s.presets[s.current].Name)
	case len(s.presets) > 0:
		s.choice.SetSelected("Saved presets…")
	default:
		s.choice.SetSelected("No saved presets")
	}
	s.choice.SetEnabled(len(s.presets) > 0)
	s.save.SetEnabled(valid)
	look.SetVisible(s.remove, s.current >= 0)
}
