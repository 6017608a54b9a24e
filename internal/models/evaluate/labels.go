package evaluate

import (
	"slices"

	"extrema/internal/chart"
	"extrema/internal/models"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A Mistake is an item to which a model gave another label than the people.
type Mistake struct {
	Item             models.Item
	Human, Predicted string
}

// Labels holds the figures of a model that gives labels.
type Labels struct {
	Accuracy Interval
	// Majority is the accuracy of always guessing the commonest human label.
	Majority float64
	// Confusion has the human label in its rows and the model's in its columns.
	Confusion models.Matrix
	Mistakes  []Mistake
}

func (s *sample) addLabels(pairs models.Sheet, humanCuts, modelCuts models.Thresholds, notes *models.Notes) error {
	model, err := pairs.Models[0].AsLabels(modelCuts, "model-thresholds", notes)
	if err != nil {
		return err
	}
	human, err := pairs.Human.AsLabels(humanCuts, "thresholds", notes)
	if err != nil {
		return err
	}
	if sameScale := s.Numbers != nil && s.Numbers.SameScale; !sameScale && humanCuts.NamesDiffer(human, model) {
		return study.Errorf(study.Invalid, "%q (%s) has other labels than the people (%s), whose labels %s and %s set",
			s.Name, tabular.QuoteAll(models.Distinct(model)), tabular.QuoteAll(models.Distinct(human)), study.Field("thresholds"), study.Field("labels"))
	}
	l := &Labels{Confusion: models.NewMatrix(humanCuts.Order(models.Distinct(human, model)))}
	totals := make([]int, len(l.Confusion.Labels))
	s.right = make([]float64, s.N)
	for i, item := range pairs.Items {
		row, column := slices.Index(l.Confusion.Labels, human[i]), slices.Index(l.Confusion.Labels, model[i])
		l.Confusion.Counts[row][column]++
		totals[row]++
		if row == column {
			s.right[i] = 1
		} else {
			l.Mistakes = append(l.Mistakes, Mistake{item, human[i], model[i]})
		}
	}
	l.Accuracy = bare(float64(s.N-len(l.Mistakes)) / float64(s.N))
	l.Majority = float64(slices.Max(totals)) / float64(s.N)
	s.Labels = l

	foreign := lists.Filter(l.Confusion.Labels, func(label string) bool { return !slices.Contains(human, label) })
	notes.AddItems("Labels of "+s.Name+" that the people never give", foreign)
	return nil
}

// Confusion draws the confusion matrix of a model that gives labels.
func (m Model) Confusion() chart.Chart {
	c := m.Labels.Confusion.Heat("Confusion matrix of "+m.Name, "Human label", "Model's label")
	c.Reading = "Items by their two labels. Those on the diagonal are right."
	return c
}
