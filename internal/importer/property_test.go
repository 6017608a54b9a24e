package importer

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// A record is one row, by its columns' names.
type record map[string]string

// A madeJudgment is a person's answer on their n-th screen.
type madeJudgment struct {
	person, screen, best, worst int
	items                       []string
}

func (j madeJudgment) withItems(r record, format string) record {
	for i, item := range j.items {
		r[fmt.Sprintf(format, i+1)] = item
	}
	return r
}

func (j madeJudgment) mark(at int, best, worst, neither string) string {
	return map[bool]string{true: best, false: map[bool]string{true: worst, false: neither}[at == j.worst]}[at == j.best]
}

var madeItems = []string{"calm", "très bien", "NA", "fine, I guess", `say "no"`, "快乐", "best", "left", "007", "B", "2", "item"}

// A writer adds a judgment to the rows of its layout. own is the row that the person has to themselves.
type writer struct {
	size  int
	write func(j madeJudgment, own record) []record
}

func perItem(row func(j madeJudgment, at int) []record) writer {
	return writer{write: func(j madeJudgment, _ record) (rows []record) {
		for at, item := range j.items {
			for _, r := range row(j, at) {
				r["set"], r["item"], rows = strconv.Itoa(j.screen), item, append(rows, r)
			}
		}
		return rows
	}}
}

func one(r record) []record { return []record{r} }

var writers = map[Layout]writer{
	RowPerJudgment: {write: func(j madeJudgment, _ record) []record {
		return one(j.withItems(record{"best": j.items[j.best], "worst": j.items[j.worst]}, "Item%d"))
	}},
	TupleInOneCell: {write: func(j madeJudgment, _ record) []record {
		return one(record{"tuple": "['" + strings.Join(j.items, "', '") + "']", "best": j.items[j.best], "worst": j.items[j.worst]})
	}},
	RadioButtons: {write: func(j madeJudgment, _ record) []record {
		r := j.withItems(record{}, "Input.item%d")
		for at := range j.items {
			r[fmt.Sprint("Answer.best.", at+1)], r[fmt.Sprint("Answer.worst.", at+1)] = fmt.Sprint(at == j.best), fmt.Sprint(at == j.worst)
		}
		return one(r)
	}},
	AnswersInJSON: {write: func(j madeJudgment, _ record) []record {
		return one(j.withItems(record{"Answer.taskAnswers": fmt.Sprintf(`[{"best": {"%d": true}, "worst": %d}]`, j.best+1, j.worst+1)}, "Input.item%d"))
	}},
	RowPerItemShown: perItem(func(j madeJudgment, at int) []record { return one(record{"value": j.mark(at, "1", "-1", "0")}) }),
	RowPerItemShownWithTwoMarks: perItem(func(j madeJudgment, at int) []record {
		return one(record{"best": j.mark(at, "1", "0", "0"), "worst": j.mark(at, "0", "1", "0")})
	}),
	BestRowsThenWorstRows: perItem(func(j madeJudgment, at int) []record {
		return []record{{"BW": "1", "RES": fmt.Sprint(at == j.best)}, {"BW": "-1", "RES": fmt.Sprint(at == j.worst)}}
	}),
	WinnerAndLoser: {2, func(j madeJudgment, _ record) []record {
		return one(record{"winner": j.items[j.best], "loser": j.items[j.worst]})
	}},
	TwoItemsAndVerdict: {2, func(j madeJudgment, _ record) []record {
		return one(record{"left": j.items[0], "right": j.items[1], "winner": []string{"left", "right"}[j.best]})
	}},
	QualtricsProject: {write: func(j madeJudgment, own record) []record {
		for at, item := range j.items {
			own[fmt.Sprintf("%d.%d_MAXDIFF", j.screen, at+1)], own[fmt.Sprintf("C%d_%d", j.screen, at+1)] = item, j.mark(at, "Most liked", "Least liked", "")
		}
		return nil
	}},
	QualtricsQuestion: {write: func(j madeJudgment, own record) []record {
		for i, item := range madeItems {
			own[fmt.Sprintf("Q%d_%d", j.screen, i+1)] = j.mark(slices.Index(j.items, item), "Most", "Least", "")
		}
		own[fmt.Sprintf("Q%d_DO", j.screen)] = strings.Join(lists.Map(j.items, func(item string) string { return fmt.Sprint(slices.Index(madeItems, item) + 1) }), "|")
		return nil
	}},
	RowPerRespondent: {write: func(j madeJudgment, own record) []record {
		own["version"], own[fmt.Sprint("B", j.screen)], own[fmt.Sprint("W", j.screen)] = fmt.Sprint(j.person), fmt.Sprint(j.best+1), fmt.Sprint(j.worst+1)
		return nil
	}},
}

// savedAs writes the rows with a few columns more, and all columns in any order.
func savedAs(random *rand.Rand, rows []record, extras map[string]func() string) tabular.File {
	for _, name := range slices.Sorted(maps.Keys(extras)) {
		for i, add := 0, random.IntN(4) == 0; i < len(rows) && add; i++ {
			rows[i][name] = extras[name]()
		}
	}
	header := slices.Sorted(maps.Keys(rows[len(rows)-1]))
	random.Shuffle(len(header), reflect.Swapper(header))
	lines := [][]string{header}
	for _, r := range rows {
		lines = append(lines, lists.Map(header, func(name string) string { return r[name] }))
	}
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	out.Comma = []rune{',', ';', '\t'}[random.IntN(3)]
	_ = out.WriteAll(lines) // A buffer takes everything.
	return tabular.File{Name: "f.csv", Data: text.Bytes()}
}

func extraColumns(random *rand.Rand, names ...string) map[string]func() string {
	number, word := func() string { return fmt.Sprint(1 + random.IntN(4)) }, func() string { return madeItems[random.IntN(6)] }
	extras := map[string]func() string{"": number, "age": number, "seconds": number, "comment": word, "country": word, "best_rt": number}
	for _, name := range names {
		extras[name] = number
	}
	return extras
}

func TestAStudyInAnyLayoutIsReadBackExactlyOrNotAtAll(t *testing.T) {
	const studies = 30
	for _, l := range judgmentLayouts {
		random, w, read := rand.New(rand.NewPCG(1, 2)), writers[l.name], 0
		for range studies {
			size, people, screens := cmp.Or(w.size, 2+random.IntN(4)), 2+random.IntN(3), 2+random.IntN(4)
			var rows, design []record
			var want []string
			for person := 1; person <= people; person++ {
				name, own := fmt.Sprint("p", person), record{}
				for screen := 1; screen <= screens; screen++ {
					picks := random.Perm(size)
					j := madeJudgment{person, screen, picks[0], picks[1], lists.Map(random.Perm(len(madeItems))[:size], func(i int) string { return madeItems[i] })}
					for _, r := range w.write(j, own) {
						r["worker"], rows = name, append(rows, r)
					}
					design = append(design, j.withItems(record{"Version": fmt.Sprint(person), "Set": fmt.Sprint(screen)}, "Item%d"))
					want = append(want, fmt.Sprint(name, slices.Sorted(slices.Values(j.items)), j.items[j.best], j.items[j.worst]))
				}
				if len(own) > 0 {
					own["ResponseId"], rows = name, append(rows, own)
				}
			}
			var o Options
			switch l.name {
			case RowPerRespondent:
				o.Design = new(savedAs(random, design, nil))
			case QualtricsQuestion:
				labels := record{"ResponseId": "Response ID"}
				for n := range screens * len(madeItems) {
					labels[fmt.Sprintf("Q%d_%d", n/len(madeItems)+1, n%len(madeItems)+1)] = "Which? - " + madeItems[n%len(madeItems)]
				}
				rows = slices.Insert(rows, 0, labels)
			}
			file := savedAs(random, rows, extraColumns(random, "extra_1", "extra_2", "id", "label", "trial", "score"))
			result, err := ReadJudgments([]tabular.File{file}, o)
			if err != nil {
				require.Equal(t, study.Invalid, study.CodeOf(err))
				continue
			}
			require.Len(t, result.Datasets, 1, "%s", file.Data)
			var got []string
			for d, i := result.Datasets[0], 0; i < d.Judgments.Len(); i++ {
				j := d.Judgments.At(i)
				items := lists.Map(j.Shown, func(item int32) string { return d.Items[item].ID })
				require.True(t, j.Best >= 0 && j.Worst >= 0, "%s", file.Data)
				got = append(got, fmt.Sprint(d.Annotators[j.Annotator], slices.Sorted(slices.Values(items)), items[j.Best], items[j.Worst]))
			}
			require.ElementsMatch(t, want, got, "%s", file.Data)
			read++
		}
		require.Greater(t, read, studies/2, l.name)
	}
}

func TestRatingsInAnyLayoutAreReadBackExactlyOrNotAtAll(t *testing.T) {
	const studies = 60
	for _, l := range ratingReader.layouts {
		random, read := rand.New(rand.NewPCG(3, 4)), 0
		for range studies {
			byKey, want := map[string]record{}, []string{}
			for _, item := range []string{"calm", "très bien", "fine, I guess", "快乐"}[:2+random.IntN(3)] {
				for _, rater := range []string{"rater1", "rater2", "rater3"} {
					value := fmt.Sprint(1 + random.IntN(9))
					key, more := item, record{"word": item, rater: value}
					switch l.name {
					case RowPerRating:
						key, more = item+rater, record{"word": item, "rater": rater, "rating": value}
					case RowPerRater:
						key, more = rater, record{"rater": rater, item: value}
					case RatingLists:
						rater, more = study.Unnamed, record{"word": item, "rating": strings.TrimPrefix(byKey[key]["rating"]+", "+value, ", ")}
					}
					if byKey[key] == nil {
						byKey[key] = record{}
					}
					maps.Copy(byKey[key], more)
					want = append(want, "rating/"+item+"/"+rater+"="+value)
				}
			}
			extras := extraColumns(random)
			for _, name := range []string{"age", "seconds", "best_rt"} { // Among rated words, only their values tell these apart.
				extras[name] = func() string { return fmt.Sprint(20 + random.IntN(50)) }
			}
			file := savedAs(random, lists.Map(slices.Sorted(maps.Keys(byKey)), func(key string) record { return byKey[key] }), extras)
			if result, err := ReadRatings([]tabular.File{file}, Options{}); err == nil {
				require.ElementsMatch(t, want, spelledRatings(result), "%s", file.Data)
				read++
			}
		}
		require.Greater(t, read, studies/2, l.name)
	}
}

// FuzzLayouts holds every reader, under many options, to a sound result or an error for the user.
func FuzzLayouts(f *testing.F) {
	for _, dir := range []string{samples, layouts} {
		entries, err := os.ReadDir(dir)
		require.NoError(f, err)
		for _, entry := range entries {
			f.Add(diskFile(f, dir, entry.Name()).Data, uint8(0))
		}
	}
	for i, text := range []string{exportHeader + ",Block,Half,Tie\nx,y,,x,y,a,v,counted,,,p,2,false\n", "id,V,A\n1,2,3\n", "a-V\ta-A\n1\t2\n", "tuple,best,worst\n\"[a,b]\",1,2\n",
		"ResponseId,Q1_1,Q1_2,Q1_DO\nResponse ID,q-a,q-b,o\nR,1,2,2|1\n", "C1_1,C1_2,1.1_MAXDIFF,1.2_MAXDIFF\nMost,Least,a,b\n", "a,b,best.a,best.b,worst.a,worst.b\nx,y,true,false,false,true\n"} {
		f.Add([]byte(text), uint8(i))
	}
	settings := []Settings{nil, {"skip-bad-rows": {On}}, {"fill-down": {On}}, {"no-header": {On}}, {"best-code": {"1"}}, {"best": {"1"}, "worst": {"2"}}, {"strict": {On}},
		{"items": {"1", "2"}, "item": {"1"}, "text": {"2"}}, {"value": {"3"}, "columns": {"2"}, "ignore": {"1"}}, {"choices": {"unchosen"}}}
	for _, l := range slices.Concat(judgmentLayouts, ratingReader.layouts) {
		settings = append(settings, l.name.candidate().Settings)
	}
	design := diskFile(f, layouts, "b1-w1-design.csv")
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		files := []tabular.File{{Name: "f.csv", Data: data}}
		o := Options{Settings: settings[int(choice)%len(settings)].With(settings[int(choice)/len(settings)]), Attributes: true, Prompts: true, Timings: true}
		if o.Get("layout") == RowPerRespondent.option() {
			o.Design = &design
		}
		judgments, judgmentsErr := ReadJudgments(files, o)
		for _, dataset := range judgments.Datasets {
			require.Len(t, dataset.Items, dataset.Judgments.Items)
			for i := range dataset.Judgments.Len() {
				j := dataset.Judgments.At(i)
				isTie := j.Best == scoring.Tie && j.Worst == scoring.Tie && len(j.Shown) == 2
				require.True(t, isTie || max(j.Best, j.Worst) >= 0 && min(j.Best, j.Worst) >= scoring.None && max(j.Best, j.Worst) < len(j.Shown))
				require.True(t, len(j.Shown) >= study.MinTupleSize && !slices.ContainsFunc(j.Shown, func(item int32) bool { return dataset.Items[item].ID == "" }))
			}
		}
		_, ratingsErr := ReadRatings(files, o)
		_, itemsErr := ReadItems(files[0], o)
		_, tuplesErr := ReadTuples(files[0], o)
		for _, err := range []error{judgmentsErr, ratingsErr, itemsErr, tuplesErr} {
			require.True(t, err == nil || study.CodeOf(err) != study.Internal, err)
		}
	})
}
