// Package preview lays out how a table was read, with the controls that correct it. It
// makes no HTML, so that the calculator's module can hold it without doubling in size.
package preview

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// A Table is how the files of one kind were read, or how far that got.
type Table struct {
	Of            importer.Contents
	File, Summary string
	// Candidates are buttons, each for one way to read the file.
	Candidates []Control
	// Switches stand above the first rows, and More under them, folded away unless Unfolded.
	Switches, More []Control
	Unfolded       bool
	// AsksForDesign is set where a survey lacks its design file.
	AsksForDesign bool
	// Reset is the button that drops the corrections, if there are any.
	Reset   *Control
	Columns []Column
	Rows    [][]Cell
	// Faults describe the bad and the odd rows, and Skip offers to go on without the bad ones.
	Faults []string
	Skip   *Control
	// Download is the button for a list of all those rows.
	Download *Control
	Similar  []string
	Remarks  []string
	// OtherFiles has the notes on each file but the one whose rows are shown.
	OtherFiles []string
}

// A Column has a control for its role.
type Column struct {
	Name string
	Used bool
	Role Control
}

// A Cell is the start of a text, and the direction in which all of it runs.
type Cell struct{ Text, Direction string }

// DownloadField asks for the list of bad and odd rows. Its value is the table's contents.
const DownloadField = "download"

const shownColumns, shownFaults, shownGroups = 200, 5, 10

// New lays out a reader's report.
func New(report importer.TableReport) Table {
	file := featured(report)
	t := Table{Of: report.Of, File: file.File, Summary: summary(report, file), AsksForDesign: report.Fault == importer.DesignField}
	c := controls{report, file, shownOf(report, file)}
	t.Switches, t.More = c.switches(), c.more()
	t.Unfolded = slices.ContainsFunc(t.More, func(more Control) bool { return more.Name == string(report.Fault) && !c.namesColumns(more) })
	if len(report.Settings) > 0 {
		t.Reset = &Control{Name: report.Of.Field(importer.ResetField), Label: "Undo my corrections", Value: importer.On}
	}
	for _, candidate := range file.Candidates {
		settings, _ := json.Marshal(candidate.Settings) // Strings always encode.
		t.Candidates = append(t.Candidates, Control{Name: report.Of.Field(importer.CandidateField), Label: study.Capitalised(candidate.Description), Value: string(settings)})
	}
	for i, column := range file.Columns[:min(len(file.Columns), shownColumns)] {
		t.Columns = append(t.Columns, Column{study.Clipped(column.Name, 40), c.shown.Roles[i] != importer.Unused, c.role(i)})
	}
	for _, cells := range file.FirstRows {
		var row []Cell
		for _, cell := range cells[:min(len(cells), len(t.Columns))] {
			row = append(row, Cell{study.Clipped(cell, 50), study.TextDirection(cell)})
		}
		t.Rows = append(t.Rows, row)
	}
	t.listFaults(report)
	for _, group := range report.Similar[:min(len(report.Similar), shownGroups)] {
		t.Similar = append(t.Similar, study.Clipped("“"+strings.Join(group, "”, “")+"”", 300))
	}
	if more := len(report.Similar) - shownGroups; more > 0 {
		t.Similar = append(t.Similar, "and "+study.Plural(more, "more group"))
	}
	for _, remark := range file.Remarks {
		t.Remarks = append(t.Remarks, importer.Corrections.Text(remark))
	}
	for _, other := range report.Files {
		if other != file {
			t.OtherFiles = append(t.OtherFiles, strings.Join(lists.Map(other.Notes(), importer.Corrections.Text), "\n"))
		}
	}
	return t
}

// featured returns the file whose rows are shown: the one that failed, or else the first.
func featured(report importer.TableReport) *importer.Reading {
	switch {
	case len(report.Files) == 0:
		return &importer.Reading{}
	case report.Failed:
		return report.Files[len(report.Files)-1]
	}
	return report.Files[0]
}

func summary(report importer.TableReport, file *importer.Reading) string {
	if file.Format == "" {
		return ""
	}
	sentence := "Read as " + file.Format
	if !report.Failed {
		sentence = study.Plural(file.Count, strings.TrimSuffix(string(report.Of), "s")) + " in " + file.Format + ", " + string(file.Layout)
	}
	if file.HeaderLine > 1 {
		sentence += fmt.Sprint(", with the header on line ", file.HeaderLine)
	}
	if file.Choices != "" {
		sentence += ". A choice is " + file.Choices.Description()
	}
	return sentence + "."
}

// shownOf gives a column the role that the user chose, even if the reader did not get so far.
func shownOf(report importer.TableReport, file *importer.Reading) importer.Shown {
	shown := importer.Shown{Source: report.Source}
	for _, column := range file.Columns {
		shown.Keys, shown.Roles = append(shown.Keys, importer.OneLine(column.Key)), append(shown.Roles, column.Role)
	}
	for _, role := range append(report.Of.Roles(), importer.Unused) {
		for i := range min(len(shown.Keys), shownColumns) {
			if slices.ContainsFunc(report.Settings[report.Of.Option(role)], func(name string) bool { return shown.Names(name, i) }) {
				shown.Roles[i] = role
			}
		}
	}
	// JSON and Potato have names without a header's line.
	if hasHeader := file.HeaderLine > 0; len(file.Columns) > 0 && (hasHeader || !strings.Contains(file.Format, "JSON") && !strings.Contains(file.Format, "Potato")) {
		shown.HasHeader = &hasHeader
	}
	return shown
}

func (t *Table) listFaults(report importer.TableReport) {
	bad, listed := 0, 0
	var odd []string
	for _, file := range report.Files {
		place := ""
		if len(report.Files) > 1 {
			place = file.File + ": "
		}
		for _, row := range file.Bad {
			if bad++; bad <= shownFaults {
				t.Faults = append(t.Faults, place+"Line "+strconv.Itoa(row.Line)+": "+importer.Corrections.Text(row.Cause))
			}
		}
		for _, rows := range file.Odd {
			odd, listed = append(odd, place+rows.String()), listed+len(rows.Lines)
		}
	}
	if bad > shownFaults {
		t.Faults = append(t.Faults, "and "+study.Plural(bad-shownFaults, "more bad row"))
	}
	t.Faults = append(t.Faults, odd...)
	if bad > 0 {
		t.Skip = &Control{Name: t.Of.Field(skipBadRows), Label: "Go on without the " + strings.TrimPrefix(study.Plural(bad, "bad row"), "1 "), Kind: checkbox, Value: report.Settings.Get(skipBadRows)}
	}
	if bad+listed > 0 {
		t.Download = &Control{Name: DownloadField, Label: "Download the list of " + study.Plural(bad+listed, "row"), Value: string(t.Of)}
	}
}
