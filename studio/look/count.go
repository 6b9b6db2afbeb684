package look

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var english = message.NewPrinter(language.English)

// Count writes a number with separators: 12,345.
func Count(n int) string { return english.Sprintf("%d", n) }
