package importer

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/tabular"
)

func TestAColumnThatMayTellQuestionsApartAsks(t *testing.T) {
	for _, text := range []string{
		"annotator,question,Item1,Item2,best,worst\na,joy,x,y,x,y\nb,fear,y,x,y,x\n",
		"scale,winner,loser\njoy,x,y\nfear,y,x\n",
		"annotator,question,Item1,Item2,best,worst\na,1,x,y,x,y\na,1,x,z,x,z\nb,2,x,y,y,x\nb,2,x,z,z,x\n",
		"annotator,condition,Item1,Item2,best,worst\na,joy,x,y,x,y\na,fear,y,x,y,x\n",
		"respondent,task,item,value,scale\na,1,x,1,joy\na,1,y,-1,joy\na,2,x,-1,fear\na,2,y,1,fear\n",
	} {
		files := []tabular.File{textFile("f.csv", text)}
		read, err := ReadJudgments(files, firstOffered(t, Options{}, files...))
		require.NoError(t, err)
		assert.Len(t, read.Datasets, 2)
	}
	for _, questions := range [][2]string{{"Q1,x,y", "Q2,x,y"}, {"Why?,x,y", "How?,x,z"}} {
		onlyDataset(t, Options{}, textFile("f.csv", fmt.Sprintf("question,Item1,Item2,best,worst\n%s,1,2\n%s,1,2\n", questions[0], questions[1])))
	}

	for _, text := range []string{
		"annotator,condition,Item1,Item2,best,worst\na,young,x,y,x,y\nb,old,x,y,y,x\n",
		"annotator,wave,Item1,Item2,best,worst\na,before,x,y,x,y\na,after,x,y,y,x\n",
		"annotator,question,Item1,Item2,best,worst\na,1,x,y,x,y\na,2,x,z,x,z\nb,1,x,z,x,z\nb,2,x,y,x,y\n",
	} {
		onlyDataset(t, Options{}, textFile("f.csv", text))
	}

	for _, c := range [][3]string{{"variable", "joy", "fear"}, {"condition", "joy", "fear"}, {"question", "1", "2"}} {
		melted := []tabular.File{textFile("f.csv", fmt.Sprintf("rater,word,%s,value\na,x,%s,1\na,x,%s,9\n", c[0], c[1], c[2]))}
		read, err := ReadRatings(melted, Options{})
		read, err = ReadRatings(melted, Options{Settings: candidates(t, &read.Report, err)[0].Settings})
		require.NoError(t, err)
		assert.Equal(t, []string{c[1] + "/x/a=1", c[2] + "/x/a=9"}, spelledRatings(read))
	}
}

func TestNumbersThatAreNoRatings(t *testing.T) {
	for text, want := range map[string]string{
		"rater,word,rating\na,x,5\nb,x,-99\nc,x,3\n": "line 3: -99 seems to stand for no answer",
		"rater,calm,grim\na,7,999\nb,8,2\n":          "line 2: 999 seems to stand for no answer",
		"rater,word,rating\na,x,60\nb,x,99\n":        "",
		"word,rating,count\nx,5,30\nx,1,2\n":         "how often each row happened",
		"item,1,2,3\nx,0,2,10\ny,8,3,1\n":            "how many people gave each rating",
	} {
		if _, err := ReadRatings([]tabular.File{textFile("f.csv", text)}, Options{}); want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want)
		}
	}
	read, err := ReadRatings([]tabular.File{textFile("f.csv", "rater,word,rating\na,x,5\nb,x,99\n")}, Options{Settings: Settings{"min": {"0"}, "max": {"100"}}})
	require.NoError(t, err)
	assert.Equal(t, []string{"rating/x/a=5", "rating/x/b=99"}, spelledRatings(read))
}

func TestRowsThatSumUpJudgmentsAsk(t *testing.T) {
	dataset, _ := onlyDataset(t, firstOffered(t, Options{}, textFile("f.csv", "Item1,Item2,Item3,best,worst,count\nx,y,z,x,z,30\nx,y,z,z,x,2\n")),
		textFile("f.csv", "Item1,Item2,Item3,best,worst,count\nx,y,z,x,z,30\n"))
	assert.Equal(t, 1, dataset.Judgments.Len())

	numbered := "n,Item1,Item2,best,worst\n"
	for i := range 12 {
		numbered += fmt.Sprintf("%d,x,y,x,y\n", 1+i%6)
	}
	dataset, _ = onlyDataset(t, Options{}, textFile("f.csv", numbered))
	assert.Equal(t, 12, dataset.Judgments.Len())
}

func TestFlagsAndPhasesLeaveRowsOut(t *testing.T) {
	for _, c := range [][3]string{{"is_test", "1", "0"}, {"practice", "TRUE", "FALSE"}, {"rejected", "yes", ""}, {"trial_type", "practice", "test"},
		{"is_attention_check", "True", "False"}, {"gold", "true", "false"}, {"status", "TIMED-OUT", "APPROVED"}, {"Approve,Reject", ",random clicks", "x,"}} {
		dataset, read := onlyDataset(t, Options{}, textFile("f.csv", fmt.Sprintf("%s,Item1,Item2,best,worst\n%s,x,y,y,x\n%s,x,y,x,y\n", c[0], c[1], c[2])))
		assert.Equal(t, []string{"(unnamed): x+ y-"}, spelled(dataset), c[0])
		assert.Contains(t, fmt.Sprint(read.Notes()), "Rows left out")
	}
	for text, want := range map[string][]string{
		"rater,word,practice,rating\na,x,1,9\na,y,0,2\n": {"rating/y/a=2"},
		"rater,practice,calm\na,1,9\n":                   {"rating/practice/a=1", "rating/calm/a=9"},
	} {
		read, err := ReadRatings([]tabular.File{textFile("f.csv", text)}, Options{})
		require.NoError(t, err)
		assert.Equal(t, want, spelledRatings(read))
	}
}

func TestPairsAreNotMiscounted(t *testing.T) {
	for _, text := range []string{"winner,loser,draw\nx,y,1\nx,y,0\n", "winner,loser,is_tie\nx,y,True\nx,y,False\n", "winner,loser,result\nx,y,tie\nx,y,win\n",
		"left,right,result\nx,y,tie (inconsistent)\nx,y,left\n"} {
		dataset, _ := onlyDataset(t, Options{}, textFile("f.csv", text))
		assert.Equal(t, counts{1, 0, 2}, countsOf(dataset)["x"], text)
	}
	for text, want := range map[string]string{
		"winner,loser,count\nx,y,30\ny,x,1\n":                             "how often",
		"home,away,winner_score,loser_score\nx,y,3,1\n":                   "no known layout",
		"left,middle,right,winner\nx,y,z,left\n":                          "no known layout",
		"first,second,chosen,rejected\nx,y,A,B\nx,z,B,A\n":                "seem to name sides",
		"winner,loser\nx,y\ndraw,draw\n":                                  `line 3: "draw" both wins and loses`,
		"winner,loser\nx,y\nloser,winner\nx,y\n":                          "line 3: this is another header",
		"item,chosen,rejected\nx,1,0\ny,0,1\n":                            "no known layout",
		"left,right,winner\nx,y,x\nx,y,y\nx,y,x\nx,y,y\nx,y,the same old": `"the same old" is neither`,
	} {
		_, err := ReadJudgments([]tabular.File{textFile("f.csv", text)}, Options{})
		assert.ErrorContains(t, err, want)
	}
	firstOffered(t, Options{}, textFile("f.csv", "winner,loser,count\nx,y,30\n"))
	sides := textFile("f.csv", "first,second,chosen,rejected\nx,y,B,A\n")
	firstOffered(t, Options{}, sides)
	named, _ := onlyDataset(t, Options{Settings: Settings{"items": {"first", "second"}, "best": {"chosen"}, "worst": {"rejected"}}}, sides)
	assert.Equal(t, []string{"(unnamed): x- y+"}, spelled(named))

	binary := textFile("f.csv", "left,right,label\nx,y,1\nz,x,0\n")
	read, err := ReadJudgments([]tabular.File{binary}, Options{})
	leftWins, _ := onlyDataset(t, Options{Settings: candidates(t, &read.Report, err)[1].Settings}, binary)
	assert.Equal(t, counts{2, 0, 2}, countsOf(leftWins)["x"])
}

func TestARowWithTooManyCellsIsABadRow(t *testing.T) {
	file, skip := textFile("f.csv", "Item1,Item2,best,worst\n\"x\ny\",z,1,2\nfine, I guess,z,1,2\n\nx,z,1,2,,3\nx,z,1,2\n"), Options{Settings: Settings{"skip-bad-rows": {On}}}
	_, err := ReadJudgments([]tabular.File{file}, Options{})
	require.ErrorContains(t, err, "line 3: the row has 5 cells")
	assert.ErrorContains(t, err, "lines 3, 5", "as a spreadsheet numbers them")
	dataset, _ := onlyDataset(t, skip, file)
	assert.Equal(t, 2, dataset.Judgments.Len())

	items, err := ReadItems(textFile("f.csv", "id,text\n1,fine, I guess\n2,calm\n"), skip)
	require.NoError(t, err)
	assert.Len(t, items.List.Items, 1)
	tuples, err := ReadTuples(textFile("f.csv", "Item1,Item2\na,b,c\na,b\nb,c\n"), skip)
	require.NoError(t, err)
	assert.Len(t, tuples.Tuples, 2)
}
