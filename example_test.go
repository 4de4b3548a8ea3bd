package dppsum_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"dppsum"
)

func Example() {
	ctx := context.Background()
	docs, _, err := dppsum.ReadPaths(ctx, []string{"corpora/sample/shipwreck/docs"}, dppsum.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	index, err := dppsum.NewIndex(ctx, docs, dppsum.IndexOptions{})
	if err != nil {
		log.Fatal(err)
	}
	summary, err := index.Summarize(ctx, dppsum.Request{Budget: dppsum.Sentences(1), Query: "How many people were aboard when the ship vanished?"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Text)
	// Output: Archaeologists have identified the wreck in the Gulf of Orsa as the Grey Heron, a merchant ship from Marland that vanished in a storm in 1634 with 23 people aboard.
}

func ExampleIndex_Summarize() {
	ctx := context.Background()
	manual, err := dppsum.Read(ctx, "manual.md", []byte("# Ferry\n\n## Bicycles\n\nBicycles travel free.\n\n## Dogs\n\nDogs must be on a lead.\n"), dppsum.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	index, err := dppsum.NewIndex(ctx, []*dppsum.Document{manual}, dppsum.IndexOptions{Language: "en"})
	if err != nil {
		log.Fatal(err)
	}
	for _, question := range []string{"Can I bring my dog?", "Is there a sauna?"} {
		answer, err := index.Summarize(ctx, dppsum.Request{Query: question, Budget: dppsum.Tokens(25), Cite: true})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q %q\n", answer.Text, answer.Notes)
	}
	// Output:
	// "Dogs must be on a lead. [manual.md > Ferry > Dogs, line 9]" []
	// "" ["nothing in the input bears on the query"]
}

func ExampleNewSeen() {
	ctx := context.Background()
	yesterday := dppsum.FromText("monday", "The bridge is safe. Repairs will cost 5 million.")
	today := dppsum.FromText("tuesday", "The bridge is not safe. Repairs will cost 5 million.")
	index, err := dppsum.NewIndex(ctx, []*dppsum.Document{today}, dppsum.IndexOptions{})
	if err != nil {
		log.Fatal(err)
	}
	news, err := index.Summarize(ctx, dppsum.Request{Seen: dppsum.NewSeen([]*dppsum.Document{yesterday})})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(news.Text)

	_, err = index.Summarize(ctx, dppsum.Request{Require: []string{"tunnel"}})
	if unmet, ok := errors.AsType[*dppsum.RequireError](err); ok {
		fmt.Println(unmet.Words, unmet.Absent)
	}
	// Output:
	// The bridge is not safe.
	// [tunnel] true
}
