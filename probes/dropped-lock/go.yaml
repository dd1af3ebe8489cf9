variants:
  # A lock held to the function's end. Taken elsewhere too, so that the mutex is not left unused.
  - language: go
    hint: \.R?Lock\(\)
    find: '(?<=^[ \t]+)(?<LOCK>(?:\w+\.)*(?<NAME>\w+))\.R?Lock\(\)\n\s*defer \k<LOCK>\.R?Unlock\(\)$(?!\s*\})'
    with: &go-locked-elsewhere
      - find: '\b{{NAME}}\.R?Lock\(\)[^]*\b{{NAME}}\.R?Lock\(\)'
    unless:
      - { in: function, find: '(?<!defer )\b{{LOCK}}\.R?Unlock\(|\.Wait\(\)' }
    replace: ""
    anchors: [function]
    examples:
      - file: counter.go
        parent: &go-reader |
          package stats

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
        source: |
          package stats

          func (c *Counter) Add(key string) {
          	c.mu.Lock()
          	defer c.mu.Unlock()

          	c.counts[key]++
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
        result: |
          package stats

          func (c *Counter) Add(key string) {
          	c.counts[key]++
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
      - file: counter.go
        source: *go-reader

  # A lock around some statements of one block, with no other way out that unlocks.
  - language: go
    hint: \.R?Lock\(\)
    find: '(?<=^(?<INDENT>[ \t]+))(?<LOCK>(?:\w+\.)*(?<NAME>\w+))\.R?Lock\(\)\n\k<INDENT>(?<BODY>\S.*(?:\n+\k<INDENT>.+){0,30}?)\n+\k<INDENT>\k<LOCK>\.R?Unlock\(\)$'
    with: *go-locked-elsewhere
    unless:
      - { in: BODY, find: '\b{{LOCK}}\.R?(Unl|L)ock\(|\.Wait\(\)' }
    replace: "{{BODY}}"
    anchors: [function]
    examples:
      - file: counter.go
        parent: *go-reader
        source: |
          package stats

          func (c *Counter) Add(key string) {
          	c.mu.Lock()
          	c.counts[key]++
          	c.mu.Unlock()
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
        result: |
          package stats

          func (c *Counter) Add(key string) {
          	c.counts[key]++
          }

          func (c *Counter) Get(key string) int {
          	c.mu.RLock()
          	defer c.mu.RUnlock()
          	return c.counts[key]
          }
      - file: queue.go
        source: |
          package queue

          func (q *Queue) Drain() {
          	q.mu.Lock()
          	for q.size > 0 {
          		q.empty.Wait()
          	}
          	q.mu.Unlock()
          }
      - file: counter.go
        message: Fix a data race
        source: |
          package stats

          func (c *Counter) Add(key string) {
          	c.mu.Lock()
          	c.counts[key]++
          	c.mu.Unlock()
          }

          func (c *Counter) Reset() {
          	c.mu.Lock()
          	clear(c.counts)
          	c.mu.Unlock()
          }
