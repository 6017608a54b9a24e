package server

import (
	"cmp"
	"mime"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"extrema/internal/tabular"
)

// sendFile sends a table as a download named after the study and what it holds.
func (r *request) sendFile(table tabular.Table, what string) error {
	format, err := tabular.ParseFormat(cmp.Or(r.FormValue("format"), string(tabular.XLSX)))
	if err != nil {
		return err
	}
	r.nameDownload(what, string(format))
	return r.sendTable(table, format, tabular.ForSpreadsheets)
}

func (r *request) nameDownload(what, extension string) {
	r.setHeader(echo.HeaderContentDisposition,
		mime.FormatMediaType("attachment", map[string]string{"filename": r.downloadName(what, extension)}))
}

func (r *request) beginZip(what string) {
	r.nameDownload(what, "zip")
	r.setHeader(echo.HeaderContentType, "application/zip")
}

func (r *request) downloadName(what, extension string) string {
	words := strings.FieldsFunc(strings.ToLower(r.study.Name+" "+what), func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number)
	})
	return strings.Join(words, "-") + "." + extension
}

func (r *request) sendTable(table tabular.Table, format tabular.Format, audience tabular.Audience) error {
	r.setHeader(echo.HeaderContentType, format.ContentType())
	return tabular.Write(r.Response(), table, format, audience)
}
