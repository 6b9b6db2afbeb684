package studio

import (
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"winnow/generator"
	"winnow/studio/look"
	"winnow/studio/modal"
)

func (d *desk) step(by int) { d.session.Step(by) }

// arrow nudges the selected box, or else moves through the list.
func (d *desk) arrow(dx, dy int) {
	distance := 1
	if look.ShiftHeld() {
		distance = 10
	}
	if !d.stage.view.Nudge(dx*distance, dy*distance) {
		d.step(dx + dy)
	}
}

func (d *desk) randomSeed() { d.session.GoToSeed(generator.RandomSeed()) }

func (d *desk) openInTask() { d.session.OpenRecipe(d.shown().Item.Recipe) }

func (d *desk) copyRecipe() {
	if shown := d.shown(); shown != nil {
		fyne.CurrentApp().Clipboard().SetContent(d.session.Catalogue.FormatRecipe(shown.Item.Recipe))
		d.status.tell("Copied the recipe. Pasting it in any Winnow shows this item.")
	}
}

func (d *desk) pasteRecipe() {
	recipe, err := d.session.Catalogue.ParseRecipe(fyne.CurrentApp().Clipboard().Content())
	if err != nil {
		d.status.warn("The clipboard holds no recipe: " + err.Error())
		return
	}
	d.session.OpenRecipe(recipe)
}

func (d *desk) askPosition() {
	list, _ := d.session.List()
	if list.Endless() {
		d.sidebar.FocusSeed()
		return
	}
	bounds := "a position from 1 to " + look.Count(list.Len())
	d.dialogs.Ask(modal.Question{Title: "Go to an item", Help: "Give " + bounds + ".", Verb: "Go"}, func(text string, finish func(error)) {
		position, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
		if err != nil || position < 1 || position > list.Len() {
			finish(errors.New("that is not " + bounds))
			return
		}
		finish(nil)
		d.session.GoTo(position - 1)
	})
}
