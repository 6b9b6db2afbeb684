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
	if d.centre.layout == gridLayout {
		d.browser.move(dx + dy*d.browser.grid.Columns())
		return
	}
	distance := 1
	if look.ShiftHeld() {
		distance = 10
	}
	if !d.stage.view.Nudge(dx*distance, dy*distance) {
		d.step(dx + dy)
	}
}

// page moves by a screen of the grid, or else by one item.
func (d *desk) page(by int) {
	if g := d.browser.grid; d.centre.layout == gridLayout {
		d.browser.move(by * g.Columns() * g.PageRows())
		return
	}
	d.step(by)
}

// zoom changes the size of the grid's cells, or else of the picture.
func (d *desk) zoom(steps float32, picture func()) func() {
	return func() {
		if d.centre.layout == gridLayout {
			d.browser.zoom(steps)
			return
		}
		picture()
	}
}

func (d *desk) deselect() {
	if !d.stage.view.Escape() {
		d.picker().ClearSelection()
	}
	d.update()
}

func (d *desk) finite() bool {
	list, _ := d.session.List()
	return !list.Endless() && list.Len() > 0
}

func (d *desk) selectAll() {
	d.centre.setLayout(gridLayout)
	d.browser.grid.SelectAll()
	d.update()
}

func (d *desk) toggleSelected() {
	d.picker().Toggle(d.session.Index())
	d.update()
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
