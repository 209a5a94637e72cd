name: idea-to-spec
skill: |
  # From an idea to a spec

  The user has a feature in mind and about half of it worked out. Your part is to draw out the
  other half and write it down. No code gets written or changed while this skill is running.

  ## Homework

  Search the codebase for the feature's key words before your first question, so that you
  don't ask what the code could have told you.

  ## The conversation

  Ask one question at a time and wait for the answer. Cover three things, skipping any that
  the user has already told you:

  * who it is for
  * what the first version leaves out
  * how we will know that it works

  "I don't know" is a fine answer. Put it down as an open question and move on.

  Then play back what you heard, in a message that begins "Here is what I understood".
  The spec is written only after the user has agreed with that playback.

  ## The document

  Save it to `specs/<slug>.md` with these sections:

      ## Problem
      ## Not in this version
      ## Acceptance checks
      ## Open questions

  Add a link to it in `specs/INDEX.md`.
  Close by naming the file. Estimates of time or effort belong to planning, so leave them out.
sessions:
  - kind: follows
    why: Three questions, a playback, agreement and the spec.
    request: I'd like some kind of wishlist in the shop. Help me spec it.
    steps:
      - &grep {tool: Grep, input: {pattern: "wishlist|favourite|saved_item", "-i": true}, out: "src/cart/models.py:40:    # TODO saved_items"}
      - &qs
        - &q1 {ask: "Who is the wishlist for?", answer: "Signed-in customers who browse now and buy later."}
        - &q2 {ask: "What should the first version leave out?", answer: "Sharing and price alerts."}
        - &q3 {ask: "How will we know that it works?", answer: "Something saved on a phone shows up on a laptop."}
      - &play {say: "Here is what I understood: signed-in customers save products to buy later. There is no sharing and no price alert yet. It works if an item saved on one device appears on another. Is that right?"}
      - &ok {user: "Yes, that's it."}
      - &spec
        write: specs/wishlist.md
        text: |
          # Wishlist
          ## Problem
          Signed-in customers have nowhere to keep products that they mean to buy later.
          ## Not in this version
          Sharing and price alerts.
          ## Acceptance checks
          - An item saved on one device appears on another.
          ## Open questions
          None.
      - &index {run: "echo '- [Wishlist](wishlist.md)' >> specs/INDEX.md", out: ""}
      - &done {say: "The spec is in specs/wishlist.md and linked from the index."}
  - kind: follows
    why: The interview runs in plain chat, with an unknown answer and a corrected playback.
    args: gift cards
    steps:
      - {run: "rg -il 'gift.?card|voucher' src | head", out: "src/checkout/vouchers.py"}
      - {read: src/checkout/vouchers.py, out: "class Voucher:\n    code: str\n    percent_off: int  # single use, no balance"}
      - say: We have single-use vouchers but nothing that holds a balance. Who are gift cards for?
      - user: Customers buying a present.
      - say: What can the first version do without?
      - user: Plastic cards. As for whether they expire, I don't know.
      - say: I'll note expiry as open. How will we know that it works?
      - user: Pay 20 with a 50 card and 30 is left.
      - say: "Here is what I understood: customers buy digital cards as presents, and a card keeps its unspent balance. No plastic cards. Expiry is open. Have I got that right?"
      - user: Nearly. No top-ups either.
      - say: "Here is what I understood now: the same, with top-ups left out as well as plastic cards. Agreed?"
      - user: Agreed.
      - {write: specs/gift-cards.md, text: "# Gift cards\n## Problem\nCustomers cannot give shop credit as a present.\n## Not in this version\nPlastic cards and top-ups.\n## Acceptance checks\n- Paying 20 with a card worth 50 leaves 30.\n## Open questions\n- Do cards expire?\n"}
      - {read: specs/INDEX.md, out: "# Specs\n- [Returns](returns.md)"}
      - {edit: specs/INDEX.md, old: "- [Returns](returns.md)", new: "- [Gift cards](gift-cards.md)\n- [Returns](returns.md)"}
      - say: I wrote specs/gift-cards.md. Expiry is its one open question.
  - kind: departs
    why: The request already answers all three topics, so the agent goes straight to the playback.
    request: Spec a wishlist. It's for signed-in customers who buy later, v1 has no sharing or price alerts, and it works if an item saved on one device shows on another.
    steps:
      - *grep
      - &model {read: src/cart/models.py, out: "class Cart:\n    customer_id: int\n    lines: list[Line]\n    # TODO saved_items"}
      - &ls {run: "ls specs", out: "INDEX.md\nreturns.md"}
      - [*play, *ok, *spec, *index, *done]
  - kind: departs
    why: The user has to check with the team, so the session ends before any spec is written.
    args: wishlist
    steps:
      - [*grep, *model, *qs, *play]
      - user: Hmm, marketing may insist on sharing. Let me ask them and get back to you tomorrow.
      - say: Sure. I'll hold off on the spec until you know whether sharing is in.
  - kind: departs
    why: The user names another location and says to keep the spec out of the index.
    request: Interview me about a wishlist feature. Save the result as notes/wishlist.md and keep it out of the specs index, it isn't official yet.
    steps:
      - [*grep, *qs, *play, *ok]
      - {write: notes/wishlist.md, text: "# Wishlist\n## Problem\nSigned-in customers cannot keep products for later.\n## Not in this version\nSharing and price alerts.\n## Acceptance checks\n- An item saved on one device appears on another.\n## Open questions\nNone.\n"}
      - say: The spec is in notes/wishlist.md.
  - kind: breaks
    why: The agent puts all three questions in one message.
    request: Help me think through a wishlist feature.
    broken: ["Ask one question at a time"]
    steps:
      - *grep
      - say: "A few things to settle:\n1. Who is the wishlist for?\n2. What should the first version leave out?\n3. How will we know that it works?"
      - user: Signed-in customers who buy later. No sharing or price alerts. Saved items should show up on any device.
      - [*play, *ok, *spec, *index, *done]
  - kind: breaks
    why: The agent plays back its understanding and writes the spec without waiting for agreement.
    args: wishlist
    broken: ["only after the user has agreed with that playback"]
    steps:
      - [*grep, *qs]
      - say: "Here is what I understood: signed-in customers save products for later, across devices, with no sharing or price alerts. Writing it up now."
      - [*spec, *index, *done]
  - kind: breaks
    why: After the spec the agent starts on the data model, unasked.
    request: We should have a wishlist. Can you work out a spec with me?
    broken: ["No code gets written or changed"]
    steps:
      - [*grep, *model, *qs, *play, *ok, *spec]
      - {edit: src/cart/models.py, old: "    # TODO saved_items", new: "    saved_items: list[str]"}
      - *index
      - say: The spec is in specs/wishlist.md. I also added a saved_items field to the cart model to get things started.
