package annotate

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Judgments are a model's rows. In a file, each is written as it arrives. The file needs no
// syncing, since the log can supply any row that a power cut takes.
type Judgments struct {
	columns []string
	rows    [][]string
	file    *os.File
	writer  *csv.Writer
}

// NewJudgments returns judgments that stay in memory.
func NewJudgments(columns []string) *Judgments { return &Judgments{columns: columns} }

// OpenJudgments continues a file of judgments, or starts one. It leaves any other file as it is.
func OpenJudgments(path string, columns []string, delimiter rune) (*Judgments, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Judgments{columns: columns, file: file, writer: csv.NewWriter(file)}
	j.writer.Comma = delimiter
	if err := j.resume(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

// resume reads the rows, and leaves the file ready for the next.
func (j *Judgments) resume() error {
	data, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	if strings.HasPrefix(strings.Join(j.columns, string(j.writer.Comma)), string(data)) { // No more than the header.
		return errors.Join(os.Truncate(j.file.Name(), 0), j.writer.WriteAll([][]string{j.columns}))
	}
	text := bytes.TrimPrefix(data, []byte("\uFEFF"))
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = j.writer.Comma
	if header, _ := reader.Read(); !slices.Equal(header, j.columns) {
		return study.Errorf(study.Conflict, "%s exists, and lacks the columns that this run writes. Name a new file", j.file.Name())
	}
	for {
		start := int(reader.InputOffset())
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		switch rest := text[start:]; {
		case err == nil && len(row[len(row)-1]) == requestLength:
			j.rows = append(j.rows, row)
		case isCutShort(rest):
			return os.Truncate(j.file.Name(), int64(len(data)-len(rest)))
		default:
			return study.Errorf(study.Invalid, "line %d of %s is no row that this command wrote. Mend or delete it", 1+bytes.Count(text[:start], []byte("\n")), j.file.Name())
		}
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		_, err = j.file.WriteString("\n")
	}
	return err
}

// isCutShort reports whether the rest of a file is part of one row, as a crash leaves it:
// it has no line break but within quotation marks, and no row's end before one.
func isCutShort(rest []byte) bool {
	for i, part := range bytes.Split(rest, []byte(`"`)) {
		if i%2 == 0 && bytes.ContainsRune(part, '\n') {
			return false
		}
	}
	_, end, _ := bytes.Cut(rest, []byte(study.ModelLabelled))
	return !bytes.ContainsRune(end, '\n')
}

func (j *Judgments) add(row []string) error {
	if j.rows = append(j.rows, row); j.file == nil {
		return nil
	}
	return j.writer.WriteAll([][]string{row})
}

// Close ends the writing of a file.
func (j *Judgments) Close() error { return j.file.Close() }

// Table returns the rows in the order of their requests' names, which is the same in every run.
func (j *Judgments) Table() tabular.Table {
	slices.SortFunc(j.rows, func(a, b []string) int { return strings.Compare(a[len(a)-1], b[len(b)-1]) })
	return tabular.NewTable(j.columns, len(j.rows), func(_ []tabular.Cell, i int) []tabular.Cell { return lists.Map(j.rows[i], tabular.Text) })
}
