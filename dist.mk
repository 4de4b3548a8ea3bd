# "make dist" writes an archive for each platform into dist/, with SHA256SUMS.
# It needs tar and zip. "make man" writes only the man pages, into dist/share/man.

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
PLATFORMS = linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_arm64
SHARE = dist/share
STAMP = -X main.version=$(VERSION)

.PHONY: dist man dist-share $(PLATFORMS:%=dist-%)

dist: $(PLATFORMS:%=dist-%)
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) dppsum_$(VERSION)_* > SHA256SUMS

man:
	rm -rf $(SHARE)/man && mkdir -p $(SHARE)/man/man1
	go run -trimpath -tags man -ldflags '$(STAMP)' ./cmd/dppsum man $(SHARE)/man/man1

# What every archive holds beside the program. A static binary carries its
# libraries, so their licences go with it.
dist-share: man build
	rm -rf $(SHARE)/completions $(SHARE)/licenses && mkdir -p $(SHARE)/completions $(SHARE)/licenses/go
	bin/dppsum completion bash > $(SHARE)/completions/dppsum.bash
	bin/dppsum completion zsh > $(SHARE)/completions/_dppsum
	bin/dppsum completion fish > $(SHARE)/completions/dppsum.fish
	bin/dppsum completion powershell > $(SHARE)/completions/dppsum.ps1
	find "$$(go env GOROOT)/" -maxdepth 1 -name LICENSE -exec install -m 644 {} $(SHARE)/licenses/go \;
	mkdir -p $(SHARE)/licenses/adobe && install -m 644 internal/document/pdf/collections/LICENSE $(SHARE)/licenses/adobe
	for os in linux windows; do \
		GOOS=$$os go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/dppsum; \
	done | sort -u | while read -r module folder; do \
		mkdir -p $(SHARE)/licenses/$$module && \
		find "$$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
			-exec install -m 644 {} $(SHARE)/licenses/$$module \; || exit 1; \
	done

$(PLATFORMS:%=dist-%): NAME = dppsum_$(VERSION)_$*
$(PLATFORMS:%=dist-%): dist-%: dist-share
	rm -rf dist/$(NAME) dist/$(NAME).* && cp -R $(SHARE) dist/$(NAME)
	cp -R LICENSE $(wildcard README.md CHANGELOG.md docs) corpora dist/$(NAME)
	GOOS=$(word 1,$(subst _, ,$*)) GOARCH=$(word 2,$(subst _, ,$*)) \
		go build -trimpath -ldflags '-s -w $(STAMP)' -o dist/$(NAME)/ ./cmd/dppsum
	cd dist && $(if $(findstring windows,$*),zip -qr $(NAME).zip,tar -czf $(NAME).tar.gz) $(NAME)
	rm -rf dist/$(NAME)
