# The ci tag gives Fyne its test driver in place of OpenGL; the end-to-end test builds the real window itself.
TEST := go test -tags ci -timeout 60m
FUZZTIME ?= 2m

.PHONY: run build test race lint cross fuzz dist clean

run:
	scripts/system-packages run
	go run ./cmd/viewer $(GAME)

build:
	scripts/system-packages run
	go build -o bin/ ./cmd/viewer
	CGO_ENABLED=0 go build -o bin/ ./cmd/texsmith

test:
	scripts/system-packages test
	$(TEST) ./...
	go test -C codec/bcn/internal/gen ./...

race:
	scripts/system-packages test
	$(TEST) -race -short ./...

lint:
	scripts/system-packages lint
	scripts/lint

cross:
	for target in windows/amd64 windows/arm64 darwin/amd64 darwin/arm64 linux/arm64; do \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build -o /dev/null ./cmd/texsmith || exit 1; \
	done

fuzz:
	scripts/fuzz $(FUZZTIME)

dist:
	scripts/system-packages dist
	scripts/dist

clean:
	rm -rf bin dist .tools
