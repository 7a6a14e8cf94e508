package embeddings

const (
	// related is how far a text must be along the way from unrelated (0) to
	// identical (1) to be a hit with none of the query's words.
	related = 0.25
	// weight is what that whole way is worth, where the best keyword score is 1.
	weight = 1.5
)

// probes are about nothing that anyone would store or ask. Models differ in how alike
// they find any two texts, from 0.0 to 0.8, and a query's likeness to these shows it.
var probes = []string{
	"The kettle whistled while the cat slept on the windowsill.",
	"Glaciers carve valleys over thousands of years.",
	"A violin has four strings tuned in fifths.",
	"The referee postponed the match because of fog.",
	"Saffron is harvested from crocus flowers by hand.",
	"An invoice was left unsigned on the counter.",
	"Camels can go for weeks without water.",
	"渔船在黎明前离开了港口。",
	"这幅山水画用了很淡的墨。",
	"候鸟每年秋天飞往南方。",
}

// closeness rates each text against a query, as vault.Query wants it. A text without a
// vector counts as not quite related. The first texts are the probes.
func closeness(query vector, texts []string, vectors table) (rates []float64, missing int) {
	unrelated := 0.0
	for _, probe := range texts[:len(probes)] {
		v, ok := vectors[digestOf(probe)]
		if !ok {
			return nil, len(texts) - len(probes)
		}
		unrelated += query.cosine(v) / float64(len(probes))
	}
	rates = make([]float64, len(texts)-len(probes))
	for i, text := range texts[len(probes):] {
		if v, ok := vectors[digestOf(text)]; ok {
			rates[i] = weight * ((query.cosine(v)-unrelated)/max(1-unrelated, 0.01) - related)
		} else {
			missing++
		}
	}
	return rates, missing
}
