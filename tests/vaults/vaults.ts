/** Three campaigns, each kept in its own way. All know the lady and the crossing of the scene in tests/fixtures. */

const STATBLOCK = "```statblock\nname: Noble\nhp: 9\n```\n";

/** Deep folders, natural names, the party among the NPCs, Templater templates and prep beside the recaps. */
export const FOLDERS = {
  "World/People/NPCs/NPCs.md": "```dataview\nLIST\n```\n",
  "World/People/NPCs/Ashford/index.md": "Who lives here.\n",
  "World/People/NPCs/Ashford/Manor/👑 Lady Morvaine.md": `---\nalias: The Grey Widow\n---\n## Background\n\nShe holds the ford.\n\n## 📜 Appearances\n\n- Session 6: hired the party.\n\n${STATBLOCK}`,
  "World/People/NPCs/Ashford/Temple/Brother Odo.md": `---\nallies: [[Hesk]], [[Maud]]\n---\nA tired priest.\n\n${STATBLOCK}`,
  "World/People/NPCs/Ashford/Temple/Quick NPC Template.md": "# <% tp.file.title %>\n",
  "World/People/NPCs/Party/Thorn Oakhelm.md": "---\nplayer: Ben\nclass: Fighter\nlevel: 4\naliases: [Thorn]\n---\n",
  "World/People/NPCs/Party/Isolde Vane.md": "---\nplayer: Priya\n---\n",
  "World/People/NPCs/Party/Pip.md": "---\nplayer: Tom\n---\n",
  "World/People/NPCs/Archive/Old Hesk.md": "Cut from the story.\n",
  "World/🗺️ Places/The Marches/Ashford Crossing/index.md": "---\naliases:\n---\nA ford with a toll.\n",
  "World/🗺️ Places/The Marches/Ashford Crossing/Toll House (K).md": "Damp.\n",
  "World/🗺️ Places/The Marches/Ashford Crossing/K2. Cellar Chapel.md": "Damper.\n",
  "World/🗺️ Places/The Marches/Ashford Crossing/NPCs/Maud Reed.md": "Takes the toll.\n",
  "Session Notes/S00 Making Characters.md": "",
  "Session Notes/S05 The Ford.md": "",
  "Session Notes/S06 A Widow's Offer.md": "",
  "Session Notes/S06.5 Shopping.md": "",
  "Session Notes/Prep/S07 The Chapel.md": "",
  "Session Notes/Prep/S08 The Bishop.md": "",
  "Quests/Find the Bell.md": "The bell is lost.\n",
  "z_Templates/Template - NPC.md":
    '<%*\nconst home = await tp.system.prompt("Home");\n-%>\n---\ncreated: <% tp.date.now("YYYY-MM-DD") %>\nhome: <% home %>\n---\n# <% tp.file.title %>\n\n## Voice\n\n## 📜 Appearances\n\n```dataview\nLIST FROM [[]]\n```\n',
  "z_Templates/Session Template.md": "## Strong start\n",
  ".trash/Lord Gone.md": "---\ntype: npc\n---\n",
};

/** One flat folder, kinds by type or tag, file names that are only labels, and a single log. */
export const FLAT = {
  "notes/morvaine.md": "---\r\ntitle: Lady Morvaine\r\ntype: NPC\r\n---\r\nShe holds the ford.\r\n",
  "notes/odo.md": "---\ntitle: Brother Odo\ntype: npc\ntags: [location/ashford]\n---\n",
  "notes/ashford.md": "---\ntitle: Ashford Crossing\ntags: [location/town]\n---\nA ford with a toll.\n",
  "notes/reeds.md": "---\ntitle: Reed Wardens\n---\n#faction #marsh\n\nThey watch the river.\n",
  "notes/thorn-oakhelm.md": "---\ntags: [pc]\nplayer: Ben\n---\n",
  "notes/calendar.md": "---\ntitle: The Calendar\ntype: lore\n---\n",
  "rules/commoner.md": "---\ntitle: Commoner Two\ntype: npc\n---\n",
  "Log.md": "# Log\n\n## Session 0\n\n## Session 8-9\n\n## Session 23a\n\nWe met the widow.\n",
};

/** In French, in a folder of a larger vault, with numbered folders and dated recaps. */
export const FRENCH = {
  "Travail/People/Ma Cheffe.md": "",
  "JdR/Les Marches/01 PNJ/Lady Morvaine.md": `# Lady Morvaine\n\n## Rencontres\n\n### Session 2\n\nElle a menti.\n\n## Secrets du MJ\n\nElle sait.\n\n${STATBLOCK}`,
  "JdR/Les Marches/02 Lieux/Ashford Crossing.md": "## Visites\n\n- Session 1 : le péage.\n",
  "JdR/Les Marches/03 Personnages/Isolde Vane.md": "",
  "JdR/Les Marches/04 Séances/2024-03-01 Session 1.md": "",
  "JdR/Les Marches/04 Séances/2024-03-15 Session 2.md": "",
  "JdR/Les Marches/04 Séances/Session 3 prep.md": "",
};
