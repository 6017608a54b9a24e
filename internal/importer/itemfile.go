package importer

import (
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

func isItemHeader(cells []string) bool {
	return hasAny(lists.Map(cells, keyOf), slices.Concat(textNames, mediaNames, idNames, []string{"url"})...)
}

// openItems tells a table from a plain list, in which commas belong to the items.
func openItems(file tabular.File, o Options) (sheet *tabular.Sheet, isTable bool, err error) {
	lines := func() (*tabular.Sheet, bool, error) {
		sheet, err := tabular.OpenLines(file, o.Get("encoding"))
		return sheet, false, err
	}
	if o.has("lines") && !file.IsZip() {
		return lines()
	}
	how := o.opening(OfItems, isItemHeader)
	savedAsTable := file.IsZip() || slices.Contains([]string{".csv", ".tsv", ".json", ".jsonl", ".ndjson"}, file.Extension())
	if sheet, err = tabular.Open(file, how); err != nil {
		if savedAsTable || study.CodeOf(err) == study.TooLarge {
			return nil, false, err
		}
		return lines()
	}
	isText := !file.IsZip() && !strings.HasPrefix(sheet.Format, "JSON")
	hasHeader := !how.NoHeader && (o.has("header") || o.has("text") || sheet.Recognised && isCredibleHeader(sheet, savedAsTable))
	hasRoles := o.has("text") || o.has("id") || o.has("media") && o.Get("media") != NoColumn
	switch {
	case isText && len(sheet.Header) == 1 && hasHeader && !isWellFormed(sheet):
		// One column needs no quotes around its commas.
		all, err := tabular.OpenLines(file, o.Get("encoding"))
		if err != nil {
			return nil, false, err
		}
		return all.Under(sheet.HeaderLine, sheet.Header), true, nil
	case !o.has("lines") && (hasHeader || hasRoles || sheet.HeaderLine == 0 && !how.NoHeader):
		return sheet, true, nil
	case isText && !savedAsTable && sheet.Format != "TSV":
		return lines()
	}

	// There is no header that we know.
	how.NoHeader, how.IsHeader = true, nil
	plain, err := tabular.Open(file, how)
	if err != nil {
		return nil, false, err
	}
	widest, narrow := 0, 0
	for row, err := range plain.Rows() {
		if err != nil {
			return lines()
		}
		if widest = max(widest, tabular.Filled(row.Cells)); tabular.Filled(row.Cells) == 1 {
			narrow++
		}
	}
	switch {
	case widest == 1 && (savedAsTable || !isText) && !slices.ContainsFunc(plain.Sample, func(row tabular.Row) bool { return row.Cells[0] == "" }):
		return plain, false, nil
	case isText && (narrow > len(sheet.Above) || widest == 1 || sheet.Format != "TSV" && isProse(file, o, sheet.HeaderLine)):
		return lines()
	}
	return sheet, true, nil
}

func isWellFormed(sheet *tabular.Sheet) bool {
	for _, err := range sheet.Rows() {
		if err != nil {
			return false
		}
	}
	return true
}

// isProse reports whether the line has a space after its comma, as a header has not.
func isProse(file tabular.File, o Options, line int) bool {
	lines, err := tabular.OpenLines(file, o.Get("encoding"))
	return err == nil && slices.ContainsFunc(lines.Sample, func(row tabular.Row) bool { return row.Line == line && strings.Contains(row.Cells[0], ", ") })
}

// isCredibleHeader guards against a list that merely has an item such as "word"
// or "id, ego", since all above a header is dropped.
func isCredibleHeader(sheet *tabular.Sheet, savedAsTable bool) bool {
	width := tabular.Filled(sheet.Header)
	if above := sheet.Above; len(above) > 0 {
		last := above[len(above)-1]
		setApart := last.Line < sheet.HeaderLine-1 && (width > 1 || len(above) <= 3)
		if !setApart && tabular.Filled(last.Cells) >= width {
			return false
		}
	}
	if savedAsTable {
		return true
	}
	full := lists.Filter(sheet.Sample, func(row tabular.Row) bool { return tabular.Filled(row.Cells) > 1 })
	known := lists.Filter(sheet.Header, func(name string) bool { return isItemHeader([]string{name}) })
	return width > 1 && (len(known) > 1 || 2*len(full) > len(sheet.Sample))
}
