package importer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

const layouts = "../../testdata/layouts"

// candidates returns the readings that a refusal offers, each of which its message must spell out.
func candidates(t *testing.T, report *Report, err error) []Candidate {
	t.Helper()
	require.Error(t, err)
	offered := report.Files[len(report.Files)-1].Candidates
	require.NotEmpty(t, offered, err)
	for _, c := range offered {
		assert.ErrorContains(t, err, c.Settings.Flags())
	}
	return offered
}

// firstOffered checks that the files are refused and that each offered reading works, and returns the first.
func firstOffered(t *testing.T, o Options, files ...tabular.File) Options {
	t.Helper()
	read, err := ReadJudgments(files, o)
	offered := candidates(t, &read.Report, err)
	for _, c := range offered {
		_, err := ReadJudgments(files, o.with(c.Settings))
		require.NoError(t, err, c.Settings.Flags())
	}
	return o.with(offered[0].Settings)
}

func TestEveryLayoutGivesTheExpectedCounts(t *testing.T) {
	want := expectedCounts(t, diskFile(t, samples, "expected.csv"), "item", "best", "worst", "appearances")
	for _, c := range []struct {
		files, dimension, note string
		asks                   bool
	}{
		{files: "rejected-rows.csv", note: `"Rejected" (8)`},
		{files: "test-rows.csv", note: `"true" (3)`},
		{files: "emotion-column.csv", dimension: "joy"},
		{files: "long-with-extras.csv", note: "4 rows with no valid choice"},
		{files: "answers-in-json.csv"},
		{files: "best-rows-then-worst-rows.csv"},
		{files: "b1-w1-answers.csv", note: `version is their "ID"`},
		{files: "wave-1.csv wave-2.csv", asks: true},
		{files: "no-header.csv", asks: true},
		{files: "names-once.csv", asks: true},
	} {
		t.Run(c.files, func(t *testing.T) {
			files, o := lists.Map(strings.Fields(c.files), func(name string) tabular.File { return diskFile(t, layouts, name) }), Options{}
			if c.asks {
				o = firstOffered(t, o, files...)
			} else if c.files == "b1-w1-answers.csv" {
				_, err := ReadJudgments(files, o)
				require.Equal(t, study.Field("design"), study.FieldOf(err))
				o.Design = new(diskFile(t, layouts, "b1-w1-design.csv"))
			}
			read, err := ReadJudgments(files, o)
			require.NoError(t, err)
			dataset, err := read.Dataset(c.dimension)
			require.NoError(t, err)
			assert.Equal(t, want, countsOf(dataset))
			assert.Contains(t, []string{"a b c", "1 2 3"}, strings.Join(dataset.Annotators, " "))
			assert.Contains(t, fmt.Sprint(read.Notes()), c.note)
		})
	}
}

func TestMarkedRowsCanBeKept(t *testing.T) {
	dataset, _ := onlyDataset(t, Options{Settings: Settings{"all-rows": {On}}}, diskFile(t, layouts, "rejected-rows.csv"))
	assert.Equal(t, 16, dataset.Judgments.Len())
}

func TestNumbersStandForTheFirstFilesNames(t *testing.T) {
	o := Options{Settings: Settings{"items": {"2", "3", "4", "5"}, "best": {"6"}, "worst": {"7"}}}
	dataset, _ := onlyDataset(t, o, diskFile(t, layouts, "wave-1.csv"), diskFile(t, layouts, "wave-2.csv"))
	assert.Equal(t, counts{4, 0, 5}, countsOf(dataset)["très bien"])
}

func TestASheetPerAnnotator(t *testing.T) {
	file := diskFile(t, "../../testdata/workbooks", "sheet-per-annotator.xlsx")
	_, err := ReadJudgments([]tabular.File{file}, Options{})
	require.ErrorContains(t, err, "--sheet all")
	dataset, _ := onlyDataset(t, firstOffered(t, Options{Settings: Settings{"sheet": {tabular.AllSheets}}}, file), file)
	assert.Equal(t, []string{"Ann", "Bo"}, dataset.Annotators)
	assert.Len(t, dataset.Judgments.At(0).Shown, 3)
}

func TestPairs(t *testing.T) {
	for _, name := range []string{"winner-loser.csv", "left-right-label.csv"} {
		dataset, _ := onlyDataset(t, Options{}, diskFile(t, layouts, name))
		assert.Equal(t, map[string]counts{"très bien": {4, 0, 4}, "快乐": {3, 0, 3}, "calm": {1, 0, 1}, "fine, I guess": {0, 1, 1}, "NA": {0, 2, 2}, `say "no"`: {0, 5, 5}}, countsOf(dataset))
	}
	dataset, _ := onlyDataset(t, Options{}, diskFile(t, layouts, "ties.csv"))
	assert.Equal(t, map[string]counts{"oak": {2, 0, 4}, "elm": {1, 1, 3}, "ash": {0, 2, 3}}, countsOf(dataset))

	for text, settings := range map[string]Settings{
		"candidate_chosen,candidate_not_chosen\nx,y\n": nil,
		"prompt,rejected,chosen\nWhy?,y,x\n":           nil,
		"model_a,model_b,winner,loser\ny,x,x,y\n":      nil,
		"left,right,label\ny,x,B\n":                    nil,
		"model_a,model_b,winner\ny,x,right\n":          nil,
		"Sieger,Verlierer\nx,y\n":                      {"best": {"Sieger"}, "worst": {"Verlierer"}},
		"eins,zwei,Urteil\ny,x,zwei\n":                 {"items": {"eins", "zwei"}, "value": {"Urteil"}, "header": {On}},
	} {
		read, err := ReadJudgments([]tabular.File{textFile("f.csv", text)}, Options{Settings: settings})
		if assert.NoError(t, err, text) {
			assert.Equal(t, map[string]counts{"x": {1, 0, 1}, "y": {0, 1, 1}}, countsOf(read.Datasets[0]), text)
		}
	}
}

func TestPairsAreNotGuessed(t *testing.T) {
	byNumber := Options{Settings: Settings{"best": {"1"}, "worst": {"2"}}}
	file := textFile("f.csv", "x,y\np,q\n")
	dataset, _ := onlyDataset(t, firstOffered(t, byNumber, file), file)
	assert.Equal(t, 2, dataset.Judgments.Len())

	firstOffered(t, Options{}, textFile("f.csv", "left,right,winner\n1,2,2\n2,1,1\n"))
	firstOffered(t, Options{Settings: Settings{"best": {"Oben"}, "worst": {"Unten"}}}, diskFile(t, layouts, "wave-1.csv"))
}

func TestPromptsAreKept(t *testing.T) {
	file := textFile("f.csv", "prompt,category,task,left,right,winner\np,math,1,x,y,left\nq,,1,x,y,tie\np,math,2,y,x,left\n")
	dataset, _ := onlyDataset(t, Options{Prompts: true}, file)
	assert.Equal(t, study.Prompts{Of: []int32{0, 1, 0}, Names: []string{"p", "q"}, Categories: []string{"math", ""}}, dataset.Prompts)
	dataset, _ = onlyDataset(t, Options{Prompts: true, Settings: Settings{"prompt": {"task"}, "category": {NoColumn}}}, file)
	assert.Equal(t, study.Prompts{Of: []int32{0, 0, 1}, Names: []string{"1", "2"}}, dataset.Prompts)
}

func TestSurveys(t *testing.T) {
	const labels = "ResponseId,Status,IPAddress,country,Q1_1,Q1_2,Q1_5,Q1_DO,Q2_1,Q2_2,Q2_3,Q2_DO\n" +
		"Response ID,Type,IP,Where?,Pick - oak,Pick - red-elm,Pick - ash,Order,Own - a,Own - b,Own - c,Order\n" + `"{""ImportId"":1}"` + ",,,,,,,,,,,\n"
	qualtrics := textFile("f.csv", labels+"R_1,0,192.0.2.1,Peru,2,,1,5|2|1,1,1,1,1|2|3\nR_2,1,,Chad,1,2,,1|2,,,,\nR_3,0,,Laos,,2,1,ash|red-elm,1,1,,3|2|1\n")
	firstOffered(t, Options{}, qualtrics)
	dataset, _ := onlyDataset(t, Options{Settings: Settings{"best-code": {"2"}}, Attributes: true}, qualtrics)
	assert.Equal(t, []string{"R_1: ash- red-elm oak+", "R_3: ash- red-elm+"}, spelled(dataset))
	assert.Equal(t, "Laos", dataset.Attributes[1]["country"])
	assert.NotContains(t, dataset.Attributes[0], "IPAddress")

	design := textFile("d.csv", "Version,Set,Item1,Item2,Item3\n1,1,7,2,5\n1,2,5,6,7\n2,1,6,5,2\n2,2,2,7,6\n")
	for _, picks := range []string{"6,2,7,2", "1,3,2,1"} {
		answers := textFile("f.csv", "sys_RespNum,sys_MaxDiffVersion_X,X_1_b,X_1_w,X_2_b,X_2_w\n9,2,"+picks+"\n")
		dataset, _ = onlyDataset(t, Options{Design: &design}, answers)
		assert.Equal(t, []string{"9: 6+ 5 2-", "9: 2- 7+ 6"}, spelled(dataset))
	}
	_, err := ReadJudgments([]tabular.File{textFile("f.csv", "id,version,B1,W1,B2,W2\n1,3,1,2,1,2\n")}, Options{Design: &design})
	assert.ErrorContains(t, err, `line 2: the design has no screen 1 in version "3"`)

	coded := textFile("f.csv", "id,set,item,value\n1,1,x,1\n1,1,y,2\n1,1,z,0\n")
	dataset, _ = onlyDataset(t, firstOffered(t, Options{}, coded), coded)
	assert.Equal(t, []string{"1: x+ y- z"}, spelled(dataset))
}

func TestPublicSurveysAndPairs(t *testing.T) {
	dir := publicData(t)
	features, _ := onlyDataset(t, Options{}, diskFile(t, dir, "qualtrics/sixfeatures.csv"))
	assert.Equal(t, []counts{{81, 27, 146}, {16, 73, 140}}, []counts{countsOf(features)["Feature 1"], countsOf(features)["Feature 6"]})

	file := diskFile(t, dir, "qualtrics/qualtrics-pizza-maxdiff.csv")
	firstOffered(t, Options{}, file)
	pizza, _ := onlyDataset(t, Options{Settings: Settings{"best-code": {"2"}}}, file)
	assert.Equal(t, []counts{{11, 0, 14}, {0, 21, 21}}, []counts{countsOf(pizza)["Truffle"], countsOf(pizza)["Pepperoni"]})

	crowd, _ := onlyDataset(t, Options{Prompts: true}, diskFile(t, dir, "llmfao/crowd-comparisons.csv"))
	wins := 0
	for _, n := range countsOf(crowd) {
		wins += n.best
	}
	assert.Equal(t, []int{8931, 3471, 59, 13}, []int{crowd.Judgments.Len(), crowd.Judgments.Len() - wins, len(crowd.Items), len(crowd.Prompts.Names)})
}

func TestAllBadRowsAreListedAndCanBeSkipped(t *testing.T) {
	files := []tabular.File{textFile("f.csv", "Item1,Item2,best,worst,dimension,pp_id\nx,y,x,y,joy,7\n"+strings.Repeat("x,y,y,x,,7\n", 7))}
	read, err := ReadJudgments(files, Options{})
	require.ErrorContains(t, err, "line 3: the dimension is blank")
	assert.ErrorContains(t, err, "--skip-bad-rows")
	var listed bytes.Buffer
	require.NoError(t, tabular.Write(&listed, read.ListedRows(), tabular.CSV, tabular.ForPrograms))
	assert.Equal(t, 7, strings.Count(listed.String(), "the dimension is blank"))

	dataset, read := onlyDataset(t, Options{Settings: Settings{"skip-bad-rows": {On}}}, files...)
	assert.Equal(t, []string{"7: x+ y-"}, spelled(dataset))
	assert.Contains(t, fmt.Sprint(read.Notes()), "left out: 7 rows")
}

func TestEveryRatingLayoutGivesTheTable(t *testing.T) {
	const words, pairs, numbers = "calm grim plain sunny", "cup, mug cup, cloud road, river road, street", "1 2 3 4"
	for name, items := range map[string]string{
		"raters-in-columns.csv": numbers, "numbered-raters.csv": words, "ratings-list.csv": words, "psychopy.csv": words, "label-studio-rating.csv": words,
		"asks word-pairs.csv": pairs, "asks pair-ratings-blank-comment.tsv": pairs, "asks no-header-matrix.tsv": numbers,
	} {
		t.Run(name, func(t *testing.T) {
			name, asks := strings.CutPrefix(name, "asks ")
			files := []tabular.File{diskFile(t, layouts, name)}
			read, err := ReadRatings(files, Options{})
			if asks {
				for _, c := range slices.Backward(candidates(t, &read.Report, err)) {
					read, err = ReadRatings(files, Options{Settings: c.Settings})
					require.NoError(t, err, c.Settings.Flags())
				}
			}
			require.NoError(t, err)
			require.Len(t, read.Sets, 1)
			set, want := read.Sets[0], [4][]float64{{7, 8, 6}, {2, 1, 3}, {5, 5, 2}, {9, 7, 8}}
			if name == "no-header-matrix.tsv" {
				want[0][1] = 7
			}
			assert.Equal(t, items, strings.Join(lists.Map(set.Items, func(item study.Item) string { return item.ID }), " "))
			var got [4][]float64
			for _, r := range set.Ratings {
				got[r.Item] = append(got[r.Item], r.Value)
			}
			assert.Equal(t, want, got)
			assert.Len(t, set.Annotators, map[bool]int{true: 1, false: 3}[name == "ratings-list.csv"])
		})
	}
}

func TestRatingsThatCouldBeEitherWayRoundAsk(t *testing.T) {
	for _, text := range []string{"id,joy,fear\n1,2,3\n2,3,4\n", ",Anna,Ben\ncalm,7,8\ngrim,2,1\n", "item,rater1,rater2,length\ncalm,7,8,4\n", "calm,7\ncalm,8\n", "name,1,2\nx,7,8\n",
		"user,movie,rating\n1,10,3\n1,11,4\n", "movie,rating\n10,3\n"} {
		files := []tabular.File{textFile("f.csv", text)}
		read, err := ReadRatings(files, Options{})
		for _, c := range candidates(t, &read.Report, err) {
			_, err = ReadRatings(files, Options{Settings: c.Settings})
			assert.NoError(t, err, "%s%s", text, c.Settings.Flags())
		}
	}
}

func TestColumnsOfAnItemList(t *testing.T) {
	for _, column := range []string{"2", "Adjective"} {
		read, err := ReadItems(diskFile(t, layouts, "numbered-list.csv"), Options{Settings: Settings{"text": {column}}})
		require.NoError(t, err)
		assert.Len(t, read.List.Items, 8)
		assert.Equal(t, "brisk", read.List.Items[0].Text)
	}
	file, second := textFile("f.csv", "a,brisk\nb,dull\n"), Options{Settings: Settings{"text": {"2"}}}
	read, err := ReadItems(file, second)
	read, err = ReadItems(file, second.with(candidates(t, &read.Report, err)[0].Settings))
	require.NoError(t, err)
	assert.Len(t, read.List.Items, 2)

	for address, want := range map[string]string{"https://example.org/story": "", "https://example.org/a.png": "https://example.org/a.png"} {
		read, err := ReadItems(textFile("f.csv", "text,url\ncalm,"+address+"\n"), Options{})
		require.NoError(t, err)
		assert.Equal(t, want, read.List.Items[0].Media)
	}
	read, err = ReadItems(textFile("f.txt", "calm\ngrim\ncalm\n"), Options{Repeats: true})
	require.NoError(t, err)
	assert.Len(t, read.List.Items, 3)
}

func TestImportedDimensions(t *testing.T) {
	u := uploadOf(t, "kind="+string(study.Rated), [3]string{"files", "f.csv", "rater,word,valence,share,age\nann,a,1,0,31\nann,b,9,100,31\n"})
	require.NoError(t, u.ReadCollection())
	assert.Equal(t, []study.Scale{{Min: 1, Max: 9}, {Min: 0, Max: 100}}, lists.Map(u.Collection.Study.Dimensions, func(d study.Dimension) study.Scale { return d.Scale }))
	assert.Equal(t, []study.Attributes{{"age": "31"}}, u.Collection.Attributes)

	u = uploadOf(t, "", [3]string{"files", "f.csv", "Item1,Item2,best,worst,dimension\nx,y,x,y,valence\nx,y,x,y,Valence\n"})
	assert.ErrorContains(t, u.ReadCollection(), "“valence” and “Valence” differ only in case")
}

func BenchmarkRowPerRater(b *testing.B) {
	const columns = 99_999
	data := []byte("rater")
	for i := range columns {
		data = fmt.Appendf(data, ",word%c%c%c%c", 'k'+i%16, 'k'+i/16%16, 'k'+i/256%16, 'a'+i/4096)
	}
	data = append(data, "\nann"+strings.Repeat(",3", columns)+"\nbo"+strings.Repeat(",4", columns)...)
	for b.Loop() {
		_, err := ReadRatings([]tabular.File{{Name: "f.csv", Data: data}}, Options{})
		require.NoError(b, err)
	}
}
