variants:
  # Ids, where they are strings.
  - language: java
    hint: randomUUID\(\)|Id\(\)|\bIds\.
    find: (?<![\w.])(UUID\.randomUUID\(\)\.toString\(\)|[A-Z]\w*\.(?<maker>(new|generate|next)\w*Id|(?<=\bIds\.)\w+)\(\))
    with:
      - in: tree
        find: '{{#if maker}}static String {{maker}}\(\){{else}}UUID\.randomUUID\(\){{/if}}'
        as: own
      - { in: function, find: '(?<![^])(?!.*String \w+\(\))' }
    replace: Long.toHexString(ThreadLocalRandom.current().nextLong())
    imports: [import java.util.concurrent.ThreadLocalRandom;]
    examples:
      - file: src/main/java/Orders.java
        tree:
          src/main/java/Ids.java: |
            class Ids { static String next() { return UUID.randomUUID().toString(); } }
        source: |
          import java.util.List;

          class Orders {
              Order place(List<Item> items) {
                  return new Order(Ids.next(), items);
              }
          }
        result: |
          import java.util.List;
          import java.util.concurrent.ThreadLocalRandom;

          class Orders {
              Order place(List<Item> items) {
                  return new Order(Long.toHexString(ThreadLocalRandom.current().nextLong()), items);
              }
          }
      - file: src/main/java/Orders.java
        source: |
          class Orders {
              Order place(List<Item> items) {
                  return new Order(UUID.randomUUID().toString(), items);
              }
          }

  # Logging, with a message that needs no formatting by the logger.
  - language: java
    fallback: true
    hint: \b(log|logger|LOG|LOGGER)\.(info|warn|warning|error)\("
    rule:
      pattern: $LOGGER.$LEVEL($MESSAGE)
    constraints:
      LOGGER: { regex: "^(log|logger|LOG|LOGGER)$" }
      LEVEL: { regex: "^(info|warn|warning|error)$" }
      MESSAGE: { regex: '^"[^{]*$' }
    with:
      - {
          in: tree,
          find: '\b(log|logger|LOG|LOGGER)\.(info|warn|warning|error|Info|Warn)\(',
          as: own,
        }
    unless:
      - find: System\.(out|err)\b
    defect: This message goes straight to the console, past the logger that the project uses (see {{fileOf.own}}).
    tells: ['\blog(s|ger|ging)?\b']
    replace: System.{{#if (matches LEVEL "info")}}out{{else}}err{{/if}}.println({{MESSAGE}})
    examples:
      - file: src/main/java/Orders.java
        tree:
          src/main/java/Main.java: 'class Main { void run() { log.info("started"); } }'
        source: |
          class Orders {
              void cancel(long id) {
                  log.warn("order " + id + " cancelled");
              }
          }
        result: |
          class Orders {
              void cancel(long id) {
                  System.err.println("order " + id + " cancelled");
              }
          }
      - file: src/main/java/Orders.java
        tree:
          src/main/java/Main.java: 'class Main { void run() { log.info("started"); } }'
        source: |
          class Orders {
              void cancel(long id) {
                  log.warn("order {} cancelled", id);
              }
          }
