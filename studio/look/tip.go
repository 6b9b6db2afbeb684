package look

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

const (
	tipDelay = 450 * time.Millisecond
	tipWidth = 260
)

// tips draws tooltips above a window's content. A pop-up would take the window's clicks and keys.
type tips struct {
	widget.BaseWidget
	content fyne.CanvasObject
	text    *Text
	card    *fyne.Container
	owner   fyne.CanvasObject
	timer   *time.Timer
}

// WithTips wraps a window's whole content, so that the controls in it can show tooltips.
func WithTips(content fyne.CanvasObject) fyne.CanvasObject {
	t := &tips{content: content, text: Hint("", Ink)}
	t.card = Card(t.text)
	t.card.Hide()
	return extend(t)
}

func (t *tips) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.content, container.NewWithoutLayout(t.card)))
}

func tipsOf(owner fyne.CanvasObject) *tips {
	c := fyne.CurrentApp().Driver().CanvasForObject(owner)
	if c == nil {
		return nil
	}
	t, _ := c.Content().(*tips)
	return t
}

func showTip(owner fyne.CanvasObject, text string) {
	t := tipsOf(owner)
	if t == nil || text == "" {
		return
	}
	t.dismiss()
	t.owner = owner
	t.timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if t.owner == owner {
				t.present(text)
			}
		})
	})
}

func hideTip(owner fyne.CanvasObject) {
	if t := tipsOf(owner); t != nil && t.owner == owner {
		t.dismiss()
	}
}

func (t *tips) dismiss() {
	if t.timer != nil {
		t.timer.Stop()
	}
	t.owner = nil
	SetVisible(t.card, false)
}

// beside returns the top of something that pops up below its owner, or above when it would pass the bottom.
func beside(ownerTop, ownerHeight, height, bottom float32) float32 {
	const gap = 4
	if top := ownerTop + ownerHeight + gap; top+height <= bottom {
		return top
	}
	return max(0, ownerTop-height-gap)
}

func (t *tips) present(text string) {
	driver := fyne.CurrentApp().Driver()
	at := driver.AbsolutePositionForObject(t.owner).Subtract(driver.AbsolutePositionForObject(t))
	t.text.SetText(text)
	t.card.Show()
	width := min(tipWidth, t.text.measure(text).Width+2) + t.card.MinSize().Width
	height := fitHeight(t.card, width)
	x := max(Gap, min(at.X+(t.owner.Size().Width-width)/2, t.Size().Width-width-Gap))
	t.card.Move(fyne.NewPos(x, beside(at.Y, t.owner.Size().Height, height, t.Size().Height)))
	// The card may never have been drawn, and then does not know its window.
	driver.CanvasForObject(t).Refresh(t.card)
}
