package train

import (
	"fmt"
	"math"

	"dppsum/internal/corpus"
	"dppsum/internal/infer"
	"dppsum/internal/oracle"
	"dppsum/internal/textproc"
)

// example is an analysed cluster.
type example struct {
	*corpus.Cluster
	task       *infer.Task
	references [][]textproc.Token
	story      int // shared by clusters that have a document in common, counted from 0
}

func (t *trainer) request(cluster *corpus.Cluster) infer.Request {
	return infer.Request{Budget: t.Budget, Text: t.Text}.For(cluster)
}

func (t *trainer) newExample(cluster *corpus.Cluster) (*example, error) {
	request := t.request(cluster)
	text := textproc.Analyze(cluster.Documents, request.Text)
	task, err := infer.NewTask(text, request)
	if err != nil {
		return nil, fmt.Errorf("%s: cluster %s: %w", cluster.Corpus, cluster.ID, err)
	}
	e := &example{Cluster: cluster, task: task, references: oracle.References(text, cluster.References)}
	if len(e.references) == 0 {
		return nil, fmt.Errorf("%s: cluster %s: its references have no words", cluster.Corpus, cluster.ID)
	}
	return e, nil
}

// groupStories numbers the stories, so that what is held out shares no article
// with what is learned from. Short records are alike by chance, and do not count.
func groupStories(examples []*example) {
	const articleBytes = 200
	parent := make([]int, len(examples))
	root := func(i int) int {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	holder := map[string]int{}
	for i, e := range examples {
		parent[i] = i
		for _, doc := range e.Documents {
			if other, shared := holder[doc.Text]; shared {
				parent[root(i)] = root(other)
			} else if len(doc.Text) >= articleBytes {
				holder[doc.Text] = i
			}
		}
	}
	numbers := map[int]int{}
	for i, e := range examples {
		if _, ok := numbers[root(i)]; !ok {
			numbers[root(i)] = len(numbers)
		}
		e.story = numbers[root(i)]
	}
}

// balance weighs examples so that a corpus counts by the square root of its
// size, and one large corpus cannot drown the others. The mean weight is 1.
func balance(examples []*example) []float64 {
	sizes := map[string]float64{}
	for _, e := range examples {
		sizes[e.Corpus]++
	}
	weights, sum := make([]float64, len(examples)), 0.0
	for i, e := range examples {
		weights[i] = 1 / math.Sqrt(sizes[e.Corpus])
		sum += weights[i]
	}
	for i := range weights {
		weights[i] *= float64(len(weights)) / sum
	}
	return weights
}
