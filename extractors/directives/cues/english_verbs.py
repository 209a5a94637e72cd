"""English verbs that can open an order."""

from extractors.directives.cues.table import words

VERBS = words("""
abandon abort accept accumulate achieve acknowledge acquire act activate adapt add adhere adjust admit adopt advance
advise aim align allocate allow alter amend analyse analyze annotate announce anticipate append apply appreciate
approve argue arrange ask assemble assert assess assign assume attach attempt augment authenticate automate avoid await
be begin bind bring broaden browse bump calculate calibrate carry catch choose cite clarify classify clean collaborate
collapse collect combine come communicate compare compile compose compress compute conclude condense conduct configure
confirm connect consider consolidate constrain construct consult consume continue contribute convert convey coordinate
create critique curate cut decide declare decline decode decompose decouple decrease dedupe deduplicate defend defer
define delegate delete deliver demonstrate deny deploy deprecate derive describe destroy detect determine develop
devise diagnose dig disable disagree discard disclose discover discuss dismiss dispose disregard distill distinguish
distribute dive divide do draw earn edit elaborate elicit eliminate embed embrace emit employ emulate enable
encapsulate encode encourage encrypt enforce engage enhance enrich ensure enter enumerate err escalate establish
evaluate examine exclude execute exercise exhaust expand expect explain explore expose express extend extract favor
favour feel fetch figure fill find finish fit fix flatten fold follow forget formulate freeze gather gauge generate get
give go grab grant grep halt handle harden hide hold honor honour identify ignore illustrate imagine implement improve
include incorporate increase increment indent indicate infer inform ingest inherit initiate inject insert insist
inspect install instantiate instruct integrate interact interpret interrupt introduce investigate invite invoke involve
isolate iterate join judge jump keep kick kill know lay lead lean learn leave let leverage lift listen locate look
lower maintain make manage mention migrate mimic mitigate move mutate narrate narrow navigate negotiate nest observe
obey obtain offer omit operate orchestrate orient overwrite paraphrase parse paste pause perform persist pick pin poll
populate pose practise praise precede predict prefer prepare prepend present preserve pretend prevent print probe
proceed produce promote proofread propagate propose protect prove provide prune publish pull purge pursue put qualify
quit raise reach read reason rebase rebuild recall recap receive recommend reconcile recover redact redirect redo
reduce refactor refer refine reflect refrain refresh refuse regenerate register reject relay reload rely remain
remediate remember remind remove rename render reorder repair repeat rephrase replace replicate reply reproduce require
rerun reserve reset resist resolve respect respond restart restate restore restrict restructure resume retain retrieve
retry reuse reveal revert revise revisit reword rewrite rotate satisfy save say scaffold scrape scroll scrub see seek
select send separate serve settle shorten show shut sketch skim skip slow solve spawn speak spell spend spin squash
stay steer stick stop strengthen strip strive submit subscribe substitute succeed suggest supply suppress swap tailor
take talk teach tear tell terminate think throw tidy tie tighten touch transcribe transform translate traverse treat
trim truncate try tune turn tweak uncover understand undo uninstall unpack unstage use validate vary verify wait walk
warn weave weigh widen wire withhold wrap write announce call check commit compare copy display document download drop
export flag focus generate highlight import launch list load mark match merge note open outline pass push record report
return review run scan search set split start state store summarise switch trace track update upload watch capture
close click dispatch stage address
""")

# These open a noun phrase as often as an order ("Test results", "Design system"), so they need more evidence.
NOUN_LIKE = words("""
access aggregate alert anchor answer approach archive audit back balance base batch benchmark block bold bookmark boot
bootstrap brainstorm branch break brief budget build bundle cache cancel cap cast catalog center chain challenge change
chart checkout cherry-pick chunk claim clear clone cluster code color comment complete contact control correct count
cover craft credit crop cross debug default demand deprioritize design detail diff direct double draft drill drive dump
echo email end escape estimate exit experiment factor fail fall feed file filter fire flip flush force fork form format
forward frame gate glob grade graph ground group guard guess guide hand help hit hook hunt index inline instrument
interview inventory label land layer limit link lint lock log loop map mask measure mirror mix mock model monitor mount
name number order organize output override package pair parallelize patch phrase picture ping pipe pitch pivot place
plan play plot point polish pop port position post prefix press preview profile prompt prototype provision query
question queue quote rank rate reference release request research respect reverse roll round route rule sample scale
schedule scope score screen screenshot secure seed sequence setup shape share shift ship sign simulate size sleep slice
snapshot sort source spot stash step stream stress structure stub style suffix support surface survey sweep sync tag
tally tap target test time title toggle transfer transition triage trigger trust type upgrade version view visit weight
work zip
""")
