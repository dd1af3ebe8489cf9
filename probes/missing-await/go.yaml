variants:
  # Go's await is a wait for its goroutines.
  - language: go
    hint: \w\.Wait\(\)$
    rule:
      kind: expression_statement
      regex: '^\w+\.Wait\(\)$'
      follows: { stopBy: end, regex: '\bgo \w|\.Go\(' }
    with:
      - { in: match, find: '^(?<GROUP>\w+)' }
      - { in: function, find: '\b{{GROUP}}\.(Add|Go)\(' }
    replace: ""
    defect: "{{functionName}} does not wait for the goroutines of {{GROUP}}, so it carries on before they have finished."
    examples:
      - file: jobs.go
        source: |
          package jobs

          func Run() Result {
          	wg.Add(1)
          	go work(&wg)
          	wg.Wait()
          	return result
          }
        result: |
          package jobs

          func Run() Result {
          	wg.Add(1)
          	go work(&wg)
          	return result
          }
      - file: jobs.go
        source: |
          package jobs

          func Idle() {
          	wg.Wait()
          }
