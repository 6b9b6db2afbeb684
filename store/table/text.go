package table

import (
	"regexp"
	"strings"
)

// misread matches text that a spreadsheet would run as a formula or turn into a number, date or truth value, and text that
// begins with the guard itself.
var misread = regexp.MustCompile(`(?i)^[=+\-@'\s]|^(true|false)$|^[\d\s.,:/%$€£()e+\-]*\d[\d\s.,:/%$€£()+\-]*(am|pm)?$` +
	`|^\d+[ ./\-]*` + month + `[\d ,./\-]*$|^` + month + `[ ./\-]*\d[\d ,./\-]*$`)

const month = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`

// Guard returns a cell that a spreadsheet shows as the given text and Unguard turns back into it.
func Guard(text string) string {
	if text != "" && misread.MatchString(text) {
		return "'" + text
	}
	return text
}

// Unguard undoes Guard. An apostrophe that Guard wouldn't have written is part of the text.
func Unguard(cell string) string {
	if text, guarded := strings.CutPrefix(cell, "'"); guarded && misread.MatchString(text) {
		return text
	}
	return cell
}
