// Package setup renders the forms that make a study, import one and change its settings.
package setup

import (
	"github.com/a-h/templ"

	"extrema/internal/study"
)

// A kind holds what differs between kinds of study in the forms, for one study.
type kind struct {
	// design sums the design up, and addingItems says what becomes of added items.
	design, addingItems string
	// plan spells out a draft's design for its items, and peopleFigure says whom it takes.
	plan         func(study.Progress) string
	peopleFigure func(*study.Study, study.Progress) templ.Component
	// imported says what an import has concluded about the study, if anything.
	imported string
	// keyColumns lists the columns of a table of test or practice tasks.
	keyColumns string
	// designFields edit a new study's design, and designSettings is the card that edits it later.
	designFields, designSettings templ.Component
	// listHint says what to list, and listFields, if set, stand under the list.
	listHint   string
	listFields templ.Component
	// ownDesignFields take a design that was made elsewhere.
	ownDesignFields templ.Component
	// sample fills a blank dimension's fields as placeholders, and bestLabel and worstLabel name two of those.
	sample                study.Dimension
	bestLabel, worstLabel string
	// scaleFields, if set, edit the scale of the i-th dimension.
	scaleFields func(st *study.Study, scale study.Scale, i int) templ.Component
	// keyFields take the right answer to a test or practice task on the i-th dimension.
	keyFields func(d study.Dimension, i int) templ.Component
	// importFigures add to the figures of the study that an import makes.
	importFigures func(*study.Collection) templ.Component
}

var kinds = map[study.Variant]func(*study.Study) kind{
	study.FixedBestWorst:    bestWorst,
	study.AdaptiveBestWorst: adaptive,
	study.RatingScales:      rating,
	study.MaxDiffSurvey:     survey,
	study.SystemComparison:  systems,
}

func kindOf(st *study.Study) kind { return kinds[st.Variant()](st) }

// DesignSentence sums up a study's design.
func DesignSentence(st *study.Study) string { return kindOf(st).design }
