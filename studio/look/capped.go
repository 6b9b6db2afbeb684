package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Capped gives content the height that it needs up to a limit, and scrolls it beyond that.
func Capped(limit float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(&capped{limit, content}, container.NewVScroll(content))
}

// SetCap changes the limit of a Capped list, and returns the height that the list then asks for.
func SetCap(list *fyne.Container, limit float32) float32 {
	list.Layout.(*capped).limit = limit
	return list.MinSize().Height
}

// Reveal scrolls a Capped list as little as shows one of its rows.
func Reveal(list *fyne.Container, row fyne.CanvasObject) {
	scroll := list.Objects[0].(*container.Scroll)
	top := row.Position().Y
	scroll.ScrollToOffset(fyne.NewPos(0, min(max(scroll.Offset.Y, top+row.Size().Height-scroll.Size().Height), top)))
}

type capped struct {
	limit   float32
	content fyne.CanvasObject
}

func (c *capped) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, min(c.limit, c.content.MinSize().Height))
}

func (*capped) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }
