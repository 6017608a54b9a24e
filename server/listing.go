package server

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"extrema/internal/study/lists"
	"extrema/views/ui"
)

// pageSize is the number of rows on one page of a table.
const pageSize = 50

// A listing says how a table's rows are searched and sorted.
type listing[T any] struct {
	// texts, if set, returns what a search looks through.
	texts func(T) []string
	// labels and figures hold the columns that can be sorted. NaN sorts last in either direction.
	labels  map[string]func(T) string
	figures map[string]func(T) float64
	// size is the number of rows on a page, if not the usual one.
	size int
}

// page returns the rows that the request's q, sort and page ask for. It leaves
// rows as they are, and keeps their order where nothing else is asked.
func (l listing[T]) page(r *request, rows []T) ([]T, ui.Paging) {
	query := r.query()
	rows = slices.Clone(rows)
	if search := folded(query.text("q")); search != "" && l.texts != nil {
		rows = slices.DeleteFunc(rows, func(row T) bool {
			return !slices.ContainsFunc(l.texts(row), func(text string) bool { return strings.Contains(folded(text), search) })
		})
	}
	column, descending := strings.CutPrefix(query.text("sort"), "-")
	direction := 1
	if descending {
		direction = -1
	}
	if label := l.labels[column]; label != nil {
		rows = sortedByLabel(rows, label, direction, r.study.Settings.Language)
	} else if figure, flip := l.figures[column], float64(-direction); figure != nil {
		// Compare takes NaN as the least, so the rows are always sorted downward, by the figure or its negative.
		slices.SortStableFunc(rows, func(a, b T) int { return cmp.Compare(flip*figure(b), flip*figure(a)) })
	}
	size := cmp.Or(l.size, pageSize)
	paging := ui.Paging{Query: r.QueryParams(), Rows: len(rows), Pages: max(1, (len(rows)+size-1)/size)}
	paging.Page = min(max(query.whole("page", 1), 1), paging.Pages)
	first := (paging.Page - 1) * size
	return rows[first:min(first+size, len(rows))], paging
}

// folded returns a text as a search sees it: without case or accents.
func folded(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) && unicode.Is(unicode.Diacritic, r) {
			return -1
		}
		return r
	}, caseFolder.String(norm.NFKD.String(text))))
}

var caseFolder = cases.Fold()

// sortedByLabel orders rows as a dictionary of the language would, with numbers by their value.
func sortedByLabel[T any](rows []T, label func(T) string, direction int, tag string) []T {
	collator, buffer := collate.New(language.Make(tag), collate.Numeric), &collate.Buffer{}
	keys, order := lists.Map(rows, func(row T) []byte { return collator.KeyFromString(buffer, label(row)) }), lists.Range(0, len(rows))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(direction*bytes.Compare(keys[a], keys[b]), a-b) })
	return lists.At(rows, order)
}

var listAddress = regexp.MustCompile(`^(items|scores)(\?.*)?$`)

// listPage returns the address within the study of the list that is shown, or of the one from
// which an item's page was opened. If that is unknown, it is the usual one.
func (r *request) listPage(usual string) string {
	if from := listAddress.FindString(r.QueryParam("from")); from != "" {
		return from
	}
	query := maps.Clone(r.QueryParams())
	query.Del("saved")
	query.Del("from")
	if r.Param("item") != "" { // These are the item page's own.
		query.Del("q")
		query.Del("sort")
		query.Del("page")
	}
	return strings.TrimSuffix(usual+"?"+query.Encode(), "?")
}
