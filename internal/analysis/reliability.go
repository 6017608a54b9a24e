package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// ReliabilityOptions choose how to measure. The zero value gives the defaults.
type ReliabilityOptions struct {
	// Method scores the halves of both figures. By default the standard figure
	// uses counting, as papers do, and the replication figure the study's method.
	Method scoring.Method
	// Trim is for ratings, as in SummarizeRatings.
	Trim float64
	// Splits is the number of splits for the standard figure, 100 by default.
	Splits int
	Seed   uint64
	// SkipOdds saves time where no forecast is made.
	SkipOdds bool
	// Tolerance is that of the fits of an adaptive study's halves, as in scoring.Options.
	Tolerance float64
}

// Check refuses options that are out of range, or do not suit the variant.
func (opts ReliabilityOptions) Check(variant study.Variant) error {
	const mostSplits = 10_000
	_, err := ParseMethod(string(opts.Method), variant)
	if err == nil && (opts.Splits < 0 || opts.Splits > mostSplits) {
		return study.Errorf(study.Invalid, "the number of splits must be from 1 to %d", mostSplits)
	}
	return err
}

// Reliability is a study's two reliability figures. Check Known before showing one.
type Reliability struct {
	// Standard is the split-half figure that papers report: its Spearman.
	Standard Figure
	// Replication is the expected rank correlation with a fresh study of the same size, by other people.
	Replication Replication
	People      People
	// WholeBlocks says that every tuple is a whole block, so that a fresh study would
	// have the same tuples. The replication figure then splits their judgments.
	WholeBlocks bool
	// Notes are sentences on what a reader should know, such as why a figure is missing.
	Notes []string
}

// A Figure is the agreement of two halves, each scored by Method.
type Figure struct {
	scoring.Reliability
	Method scoring.Method
}

// MeasureReliability measures how far the data set's scores can be trusted.
func MeasureReliability(d *study.Dataset, opts ReliabilityOptions) *Reliability {
	kind := kinds[d.Variant()]
	r, items := kind.measure(d, cmp.Or(opts.Method, kind.methods[0]), opts), judgmentsOf(d).Items
	r.setPeople(peopleOf(d))
	switch shared := cmp.Or(r.Standard.Items, r.Replication.Items); {
	case shared == 0:
		r.Notes = append(r.Notes, "There are too few judgments to measure reliability: both halves must score at least three of the same items, and not all alike.")
	case !r.Replication.Known() && !r.People.Alone():
		r.Notes = append(r.Notes, "There is no replication figure, because too few items have been judged in more than one tuple.")
	case !r.Standard.Known():
		r.Notes = append(r.Notes, "There are too few judgments for the standard split-half figure.")
	case 2*shared < items:
		r.Notes = append(r.Notes, fmt.Sprintf("Reliability rests on only %d of the %d items: the others have too few judgments to be scored in both halves.", shared, items))
	}
	return r
}

// figureColumns are the names of a figure's cells.
var figureColumns = []string{"spearman", "spearman_sd", "pearson", "pearson_sd", "spearman_brown"}

// cells returns the figure's values, which are blank unless it is known.
func (f Figure) cells() []tabular.Cell {
	if !f.Known() {
		return make([]tabular.Cell, len(figureColumns))
	}
	return tabular.AppendNumbers(nil, f.Spearman, f.SpearmanSD, f.Pearson, f.PearsonSD, f.SpearmanBrown)
}

// Table returns one row: the standard figure, and then the replication figure.
func (r *Reliability) Table() tabular.Table {
	return tabular.NewTable(slices.Concat(figureColumns, []string{"replication"}), 1, func(cells []tabular.Cell, _ int) []tabular.Cell {
		return slices.Concat(cells, r.Standard.cells(), []tabular.Cell{r.Replication.cell()})
	})
}
