package sidebar

import (
	"fyne.io/fyne/v2"

	"winnow/studio/look"
)

const (
	// formShare is the part of the height that a task's form keeps.
	formShare = 0.45
	// leastList is the height of three rows and a half, where the half shows that more follow.
	leastList = 84
)

// sharing lays out the sources above the parameters. The lists get all the height that the parameters can spare.
type sharing struct{ *Sidebar }

func (sharing) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (s sharing) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	sources, parameters := objects[0], objects[1]
	kept := size.Height * formShare
	if s.parameters.pointer.Visible() {
		kept = s.parameters.pointer.MinSize().Height
	}
	look.SetCap(s.taskList, 0)
	look.SetCap(s.collectionList, 0)
	spare := size.Height - kept - sources.MinSize().Height
	forCollections := spare
	if s.taskSection.Open() {
		forCollections = max(spare/3, spare-s.tasks.box.MinSize().Height)
	}
	if used := look.SetCap(s.collectionList, max(leastList, forCollections)); s.collectionSection.Open() {
		spare -= used
	}
	before := s.taskList.Size()
	look.SetCap(s.taskList, max(leastList, spare))

	top := sources.MinSize().Height
	sources.Resize(fyne.NewSize(size.Width, top))
	look.Relayout(sources)
	parameters.Move(fyne.NewPos(0, top))
	parameters.Resize(fyne.NewSize(size.Width, max(0, size.Height-top)))
	if s.taskList.Size() != before {
		s.revealTask()
	}
}
