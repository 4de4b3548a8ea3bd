export CGO_ENABLED = 0

.PHONY: build test race lint clean

build:
	go build -trimpath -o bin/dppsum ./cmd/dppsum

test:
	go test ./...

# The race detector is the one thing that needs cgo.
race:
	CGO_ENABLED=1 go test -race -short -timeout 40m ./...

SCRIPTS = $(wildcard bench/peers/*.py)

lint:
	golangci-lint run
	go vet ./...
	shellcheck .ci/run
	$(if $(SCRIPTS),ruff check --no-cache $(SCRIPTS))
	$(if $(SCRIPTS),mypy --strict --ignore-missing-imports --cache-dir /dev/null $(SCRIPTS))

clean:
	rm -rf bin dist bench/work

-include dist.mk
