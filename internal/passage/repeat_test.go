package passage

import (
	"fmt"
	"slices"
	"testing"
)

type pair struct{ language, a, b string }

var conflicts = []pair{
	{"en", "The bridge is not safe for heavy lorries, the engineers said.", "The bridge is safe for heavy lorries, the engineers said."},
	{"en", "The bridge isn’t safe.", "The bridge is safe."},
	{"en", "The bridge is unsafe for heavy lorries.", "The bridge is safe for heavy lorries."},
	{"en", "Nobody was injured in the fire at the harbour.", "Somebody was injured in the fire at the harbour."},
	{"en", "The council failed to approve the new budget.", "The council approved the new budget."},
	{"en", "It is safe for cars but not safe for lorries.", "It is safe for lorries but not safe for cars."},
	{"en", "The wall will cost 5 billion crowns.", "The wall will cost 5 million crowns."},
	{"en", "The wall will cost $5 million.", "The wall will cost €5 million."},
	{"en", "The wall will cost $5 million.", "The wall will cost $5."},
	{"en", "The storm killed twelve people on the island.", "The storm killed seven people on the island."},
	{"en", "The storm killed twenty-one people.", "The storm killed twenty people."},
	{"en", "The flood left 12 dead and 3 injured in the valley.", "The flood left 3 dead and 12 injured in the valley."},
	{"en", "Give the patient 50 mg twice a day.", "Give the patient 50 µg twice a day."},
	{"en", "Give the patient 50 mg a day.", "Give the patient 50 mg a week."},
	{"en", "Store the samples at −80 degrees.", "Store the samples at 80 degrees."},
	{"en", "The sample held 10⁶ cells.", "The sample held 10⁵ cells."},
	{"en", "Version 1.2.0 removes the old parser.", "Version 1.3.0 removes the old parser."},
	{"en", "The vote on the budget is on Monday.", "The vote on the budget is on Friday."},
	{"en", "The ferry returns to service in May.", "The ferry returns to service in June."},
	{"en", "Sales rose.", "Sales fell."},
	{"en", "The battery life is great.", "The battery life is poor."},
	{"en", "Tenants may repair the roof of the building.", "Tenants must repair the roof of the building."},
	{"en", "Acme bought Globex last year.", "Globex bought Acme last year."},
	{"en", "The red army attacked the blue navy at dawn.", "The blue navy attacked the red army at dawn."},
	{"en", "The ferry sails from Oslo to Bergen.", "The ferry sails from Bergen to Oslo."},
	{"en", "The police attacked the crowd in the square.", "The police were attacked by the crowd in the square."},
	{"en", "Smith approved the budget for the harbour wall.", "Jones approved the budget for the harbour wall."},
	{"en", "Ann|I will send the report tomorrow.", "Bob|I will send the report tomorrow."},
	{"en", "Ann|I will send the final report tomorrow.", "Ann|Bob will send the final report tomorrow."},
	{"en", "The meeting starts at 9 am in the hall.", "The meeting starts at 9 pm in the hall."},
	{"en", "The deadline is 2024-03-04 for all grants.", "The deadline is 2024-04-03 for all grants."},
	{"en", "Norway beat Sweden 3-1 in the final.", "Norway beat Sweden 1-3 in the final."},
	{"en", "The link carries 100 Mb of data.", "The link carries 100 MB of data."},
	{"en", "The harbour wall is 5 m high.", "The harbour wall is 5 ft high."},
	{"en", "The delay lasted 30 seconds.", "The delay lasted 30 minutes."},
	{"en", "The dose is .5 mg for children.", "The dose is 5 mg for children."},
	{"en", "Both groups differ with p < 0.05.", "Both groups differ with p > 0.05."},
	{"en", "He sued her over the contract.", "She sued him over the contract."},
	{"en", "The council voted for the harbour plan.", "The council voted against the harbour plan."},
	{"de", "Ich empfehle diese Fähre nicht.", "Ich empfehle diese Fähre."},
	{"de", "Die Mauer kostet 3,5 Millionen Euro.", "Die Mauer kostet 35 Millionen Euro."},
	{"de", "Der Sturm tötete zwölf Menschen.", "Der Sturm tötete sieben Menschen."},
	{"fr", "Le pont n'est pas sûr pour les camions.", "Le pont est sûr pour les camions."},
	{"es", "El puente no es seguro para los camiones.", "El puente es seguro para los camiones."},
	{"it", "Il ponte non è sicuro per i camion.", "Il ponte è sicuro per i camion."},
	{"pt", "A ponte não é segura para camiões.", "A ponte é segura para camiões."},
	{"nl", "De brug is niet veilig voor vrachtwagens.", "De brug is veilig voor vrachtwagens."},
	{"da", "Broen er ikke sikker for lastbiler.", "Broen er sikker for lastbiler."},
	{"no", "Broen er ikke trygg for lastebiler.", "Broen er trygg for lastebiler."},
	{"sv", "Bron är inte säker för lastbilar.", "Bron är säker för lastbilar."},
	{"fi", "Silta ei ole turvallinen rekoille.", "Silta on turvallinen rekoille."},
	{"hu", "A híd nem biztonságos a teherautóknak.", "A híd biztonságos a teherautóknak."},
	{"ro", "Podul nu este sigur pentru camioane.", "Podul este sigur pentru camioane."},
	{"ru", "Мост не безопасен для грузовиков.", "Мост безопасен для грузовиков."},
	{"el", "Η γέφυρα δεν είναι ασφαλής για φορτηγά.", "Η γέφυρα είναι ασφαλής για φορτηγά."},
	{"ar", "الجسر ليس آمنا للشاحنات الثقيلة.", "الجسر آمن للشاحنات الثقيلة."},
	{"hi", "पुल भारी ट्रकों के लिए सुरक्षित नहीं है।", "पुल भारी ट्रकों के लिए सुरक्षित है।"},
	{"tr", "Belediye yeni liman bütçesini onaylamadı.", "Belediye yeni liman bütçesini onayladı."},
	{"zh", "工程师表示大桥对重型卡车不安全。", "工程师表示大桥对重型卡车安全。"},
	{"zh", "风暴造成岛上居民十二人死亡。", "风暴造成岛上居民七人死亡。"},
	{"ja", "大型車両の橋梁通行は安全ではない。", "大型車両の橋梁通行は安全だ。"},
	{"ko", "교량은 대형 트럭에 안전하지 않다.", "교량은 대형 트럭에 안전하다."},
	{"th", "สะพานนี้ไม่ปลอดภัยสำหรับรถบรรทุกหนัก", "สะพานนี้ปลอดภัยสำหรับรถบรรทุกหนัก"},
}

var repeats = []pair{
	{"en", "It is not.", "It is not!"},
	{"en", "The storm killed people on the island on Monday.", "The storm killed 12 people on the island on Monday."},
	{"en", "The storm killed twelve people on the island.", "The storm killed 12 people on the island."},
	{"en", "The harbour wall will cost $1.1 million.", "The harbour wall will cost 1,100,000 dollars."},
	{"en", "The police arrested the mayor on Monday.", "The mayor was arrested by the police on Monday."},
	{"en", "On Monday the council closed the bridge.", "The council closed the bridge on Monday."},
	{"en", "The bridge is safe for lorries, the engineers said.", "The engineers said that the bridge is safe for lorries."},
	{"en", "Smith and Jones signed the treaty.", "Jones and Smith signed the treaty."},
	{"en", "The bridge is not safe for lorries.", "The bridge isn't safe for lorries."},
	{"en", "The old bridge is safe for lorries.", "The old bridge is safe for lorries, and no repairs are planned."},
	{"en", "The airline cannot make payments on its old debts because of losses.", "The airline cannot make payments on its old debts due to losses."},
	{"en", "The harbour wall is 5 m high.", "The harbour wall is five metres high."},
	{"en", "The ferry is not only fast but cheap.", "The ferry is fast and cheap."},
	{"en", "Ann|I will send the report tomorrow.", "Ann|Tomorrow I will send the report."},
	{"en", "Ann|The report is due on Friday.", "Bob|The report is due on Friday."},
}

func TestCompare(t *testing.T) {
	unrelated := []pair{
		{"en", "The bridge is not safe for lorries.", "The ferry has 12 cabins."},
		{"en", "The council met on Monday to discuss schools.", "The council did not repair the harbour wall in 2020."},
	}
	for want, pairs := range map[Relation][]pair{Conflicts: conflicts, Repeats: repeats, Unrelated: unrelated} {
		for _, p := range pairs {
			a, b := statement(p.language, p.a), statement(p.language, p.b)
			if Compare(a, b) != want || Compare(b, a) != want {
				t.Errorf("%q, %q: got %d and %d, want %d", p.a, p.b, Compare(a, b), Compare(b, a), want)
			}
		}
	}
}

func TestAReplacedWordIsAnEditOnlyInALongSentenceOfAnotherDocument(t *testing.T) {
	const rest = " in the north anchor was found during a routine inspection of the old bridge shortly before dawn."
	one := textOf("en", "A crack"+rest, "A fracture"+rest)
	if got := Compare(StatementOf(one, 0), StatementOf(one, 1)); got != Differs {
		t.Errorf("in one document: %d", got)
	}
	edited := statement("en", "A fracture"+rest)
	if got := Compare(StatementOf(one, 0), edited); got != Repeats {
		t.Errorf("in two documents: %d", got)
	}
	if says(new(StatementOf(one, 0)), &edited) {
		t.Error("it is taken for seen")
	}
}

func TestCompareDoesNotAllocate(t *testing.T) {
	a, b := statement("en", repeats[4].a), statement("en", repeats[4].b)
	if n := testing.AllocsPerRun(10, func() { Compare(a, b) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestIndexNeverHoldsAConflict(t *testing.T) {
	for _, p := range conflicts {
		index := NewIndex()
		index.Add(7, statement(p.language, p.b))
		if index.Holds(statement(p.language, p.a)) || !index.Holds(statement(p.language, p.b)) {
			t.Errorf("%q must be news after %q, which is not", p.a, p.b)
		}
		var found []Relation
		index.Find(statement(p.language, p.a), func(_ int32, r Relation) { found = append(found, r) })
		if !slices.Equal(found, []Relation{Conflicts}) {
			t.Errorf("%q finds %v", p.a, found)
		}
	}
}

func TestHolds(t *testing.T) {
	index := NewIndex()
	index.Add(0, statement("en", "The minister resigned after the long budget vote in parliament on Monday."))
	for line, want := range map[string]bool{
		"The minister resigned after the budget vote.":                                     true,
		"On Monday the minister resigned after a long budget vote in parliament.":          true,
		"The minister may have resigned after the budget vote.":                            false,
		"The minister survived after the long budget vote in parliament on Monday.":        false,
		"The minister resigned after the long budget vote in parliament on Monday at 9.":   false,
		"The minister, Berg, resigned after the long budget vote in parliament on Monday.": false,
		"The minister resigned, and the government called an early election.":              false,
	} {
		if index.Holds(statement("en", line)) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}

func TestIndexFindsACopyAmongManyAlike(t *testing.T) {
	var lines []string
	for i := range 400 {
		lines = append(lines, fmt.Sprintf("Server %d reported error %d on the main disk.", i/20, i%20))
	}
	text, index := textOf("en", lines...), NewIndex()
	for i := range lines {
		index.Add(int32(i), StatementOf(text, i))
	}
	for i, line := range lines {
		if !index.Holds(StatementOf(text, i)) {
			t.Fatalf("%q is not held", line)
		}
	}
}

func FuzzStatement(f *testing.F) {
	f.Add("It cost -$5,000.50 or 3,5 %, not twenty one.", "Ann|Um, I I think (Yao et al., 2022) so")
	f.Fuzz(func(t *testing.T, a, b string) {
		text := textOf("en", clean(a), clean(b))
		for i := range text.Sentences {
			s := StatementOf(text, i)
			if Compare(s, s) != Repeats && len(s.words) > 0 {
				t.Errorf("%q does not repeat itself", text.String(i))
			}
			Compare(s, StatementOf(text, 0))
			IsSmallTalk(text, i)
			if Line(text, i) == "" {
				t.Errorf("%q prints as nothing", text.String(i))
			}
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	x := statement("en", "The council met on Monday to discuss the repair of the harbour wall, which the storm had damaged in March.")
	y := statement("en", "Engineers told the council that the bridge to the island is not safe for heavy lorries after the storm.")
	for b.Loop() {
		Compare(x, y)
	}
}

func BenchmarkStatementOf(b *testing.B) {
	text := textOf("en", "Engineers told the council that the bridge to the island is not safe for 12 heavy lorries after the storm.")
	for b.Loop() {
		StatementOf(text, 0)
	}
}

func BenchmarkReadGrammar(b *testing.B) {
	for b.Loop() {
		readGrammar("en")
	}
}
