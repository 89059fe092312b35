//go:build !hebbkitcell

package workbook

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A clock is the way in which a style shows a number of days.
type clock int

const (
	noClock clock = iota
	date
	dateAndTime
	hours // This is a time of day, or a duration.
)

// clockOf goes by the built-in formats of ECMA-376, or by the letters of a custom one.
func clockOf(style *excelize.Style) clock {
	if style.CustomNumFmt != nil {
		return customClock(strings.ToLower(*style.CustomNumFmt))
	}
	within := func(first, last int) bool { return first <= style.NumFmt && style.NumFmt <= last }
	switch {
	case style.NumFmt == 22:
		return dateAndTime
	case within(18, 21), within(32, 33), within(45, 47):
		return hours
	case within(14, 17), within(27, 36), within(50, 58):
		return date
	}
	return noClock
}

func customClock(format string) clock {
	if regexp.MustCompile(`\[(h+|m+|s+)\]`).MatchString(format) {
		return hours
	}
	// Literal text, colours and locales may have any letters.
	letters := regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`).ReplaceAllString(format, "")
	hasDay, hasTime := strings.ContainsAny(letters, "yd"), strings.ContainsAny(letters, "hs")
	switch {
	case hasDay && hasTime:
		return dateAndTime
	case hasTime:
		return hours
	case hasDay || strings.Contains(letters, "m"):
		return date
	}
	return noClock
}

// spell writes a number of days to the millisecond, and without a zone, since a workbook has none.
func (c clock) spell(days float64, from1904 bool) string {
	const lastDay = 2_958_465 // This is the end of the year 9999.
	const day = 24 * time.Hour
	plain := strconv.FormatFloat(days, 'f', -1, 64)
	if c == noClock || !(days >= 0 && days <= lastDay) {
		return plain
	}
	whole, fraction := math.Modf(days)
	within := time.Duration(fraction * float64(day)).Round(time.Millisecond)
	if c == hours {
		return fmt.Sprintf("%02d", 24*int(whole)+int(within.Hours())) + time.Time{}.Add(within).Format(":04:05.999")
	}
	midnight, err := excelize.ExcelDateToTime(whole, from1904)
	if err != nil {
		return plain
	}
	if c == date && within == 0 {
		return midnight.Format(time.DateOnly)
	}
	return midnight.Add(within).Format(time.DateTime + ".999")
}
