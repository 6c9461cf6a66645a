//! Every heading and fixed sentence that reaches a note or a report.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::fold;

/// Each row gives English, French, German, Spanish, Italian, Portuguese and Polish. Notes that users already have
/// are recognised by these words, so a released translation must not change.
macro_rules! phrases {
    ($($name:ident: $($text:literal)|+;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Phrase {
            $($name,)*
        }

        impl Phrase {
            const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn translations(self) -> [&'static str; 7] {
                match self {
                    $(Self::$name => [$($text),+],)*
                }
            }
        }
    };
}

impl Phrase {
    /// The phrases that `text` stands for in any language.
    pub fn meanings(text: &str) -> &'static [Self] {
        static BY_WORDS: LazyLock<HashMap<String, Vec<Phrase>>> = LazyLock::new(|| {
            let mut by_words = HashMap::<_, Vec<_>>::new();
            for &phrase in Phrase::ALL {
                for text in phrase.translations() {
                    by_words.entry(fold(text)).or_default().push(phrase);
                }
            }
            by_words
        });
        BY_WORDS.get(&fold(text)).map_or(&[], Vec::as_slice)
    }
}

phrases! {
    // Sessions
    Session: "Session" | "Session" | "Sitzung" | "Sesión" | "Sessione" | "Sessão" | "Sesja";
    Line: "line" | "ligne" | "Zeile" | "línea" | "riga" | "linha" | "wiersz";

    // The recap
    Summary: "Quick Summary" | "En bref" | "Kurzfassung" | "En resumen" | "In breve" | "Em resumo" | "W skrócie";
    Story: "The Story" | "Le récit" | "Die Geschichte" | "La historia" | "Il racconto" | "A história" | "Opowieść";
    Stopped: "Where We Stopped" | "Où nous en sommes" | "Wo wir stehen" | "Dónde lo dejamos" | "Dove eravamo rimasti"
        | "Onde paramos" | "Gdzie skończyliśmy";
    Place: "Place" | "Lieu" | "Ort" | "Lugar" | "Luogo" | "Local" | "Miejsce";
    Cliffhanger: "Cliffhanger" | "En suspens" | "Cliffhanger" | "En vilo" | "In sospeso" | "Em suspense" | "W zawieszeniu";
    State: "As things stand" | "Situation" | "Lage" | "Situación" | "Situazione" | "Como está" | "Sytuacja";
    Deadline: "Deadline" | "Échéance" | "Frist" | "Plazo" | "Scadenza" | "Prazo" | "Termin";
    Promise: "Promised" | "Promesse" | "Versprochen" | "Promesa" | "Promessa" | "Promessa" | "Obietnica";
    Plan: "The players plan" | "Les joueurs prévoient" | "Die Runde plant" | "Los jugadores planean"
        | "I giocatori intendono" | "Os jogadores planejam" | "Gracze planują";
    Suspicion: "The players suspect" | "Les joueurs soupçonnent" | "Die Runde vermutet" | "Los jugadores sospechan"
        | "I giocatori sospettano" | "Os jogadores suspeitam" | "Gracze podejrzewają";
    Highlights: "Best Moments" | "Meilleurs moments" | "Beste Momente" | "Mejores momentos" | "Momenti migliori"
        | "Melhores momentos" | "Najlepsze chwile";
    Scene: "Scene {}" | "Scène {}" | "Szene {}" | "Escena {}" | "Scena {}" | "Cena {}" | "Scena {}";
    Named: "Named here: {}" | "Noms cités : {}" | "Genannt: {}" | "Se nombra a: {}" | "Nomi citati: {}"
        | "Nomes citados: {}" | "Wspomniani: {}";
    Outline: "Outline" | "Trame" | "Gliederung" | "Esquema" | "Scaletta" | "Esboço" | "Zarys";
    IsOutline: "This is an outline, made without a language model. Write a line for each scene, or redo it with a model for the full recap."
        | "Ceci est une trame, faite sans modèle de langage. Écrivez une ligne par scène, ou refaites-la avec un modèle."
        | "Dies ist eine Gliederung, ohne Sprachmodell erstellt. Schreibe eine Zeile je Szene, oder erstelle sie mit einem Modell neu."
        | "Esto es un esquema, hecho sin modelo de lenguaje. Escribe una línea por escena, o rehazlo con un modelo."
        | "Questa è una scaletta, fatta senza un modello linguistico. Scrivi una riga per scena, o rifalla con un modello."
        | "Isto é um esboço, feito sem modelo de linguagem. Escreva uma linha por cena, ou refaça-o com um modelo."
        | "To zarys, sporządzony bez modelu językowego. Dopisz linijkę do każdej sceny albo zrób go od nowa z modelem.";
    Gm: "GM" | "MJ" | "SL" | "DJ" | "DM" | "Mestre" | "MG";
    RecordOf: "{}: the record" | "{} : le registre" | "{}: das Protokoll" | "{}: el registro" | "{}: il registro"
        | "{}: o registro" | "{}: zapis";
    RecordIntro: "The words behind each line of {}, as they were transcribed."
        | "Les paroles derrière chaque ligne de {}, telles que transcrites."
        | "Die Worte hinter jeder Zeile von {}, wie sie transkribiert wurden."
        | "Las palabras tras cada línea de {}, tal como se transcribieron."
        | "Le parole dietro ogni riga di {}, come sono state trascritte."
        | "As palavras por trás de cada linha de {}, como foram transcritas."
        | "Słowa, na których opiera się każda linijka: {}.";
    Events: "Events" | "Événements" | "Ereignisse" | "Sucesos" | "Eventi" | "Acontecimentos" | "Wydarzenia";
    Interactions: "NPC Interactions" | "Rencontres avec les PNJ" | "Begegnungen mit NSC" | "Encuentros con PNJ"
        | "Incontri con i PNG" | "Encontros com NPCs" | "Spotkania z BN";
    Discoveries: "Discoveries" | "Découvertes" | "Entdeckungen" | "Descubrimientos" | "Scoperte" | "Descobertas"
        | "Odkrycia";
    Moments: "PC Moments" | "Moments des PJ" | "Momente der SC" | "Momentos de los PJ" | "Momenti dei PG"
        | "Momentos dos PJs" | "Chwile bohaterów";
    ThreadUpdates: "Plot Thread Updates" | "Évolution des intrigues" | "Stand der Handlungsstränge"
        | "Avances de las tramas" | "Sviluppi delle trame" | "Andamento das tramas" | "Postępy wątków";
    Flags: "Continuity Flags" | "Alertes de cohérence" | "Widersprüche" | "Avisos de continuidad"
        | "Avvisi di continuità" | "Alertas de continuidade" | "Niespójności";
    DmNotes: "DM Notes / Reminders" | "Notes du MJ / Rappels" | "SL-Notizen / Erinnerungen"
        | "Notas del DJ / Recordatorios" | "Note del DM / Promemoria" | "Notas do mestre / Lembretes"
        | "Notatki MG / Przypomnienia";
    Rewards: "Rewards" | "Récompenses" | "Belohnungen" | "Recompensas" | "Ricompense" | "Recompensas" | "Nagrody";
    Sources: "Sources" | "Sources" | "Quellen" | "Fuentes" | "Fonti" | "Fontes" | "Źródła";
    Nothing: "None this session." | "Rien cette session." | "Nichts in dieser Sitzung." | "Nada en esta sesión."
        | "Niente in questa sessione." | "Nada nesta sessão." | "Brak w tej sesji.";
    FromMemory: "Reconstructed from memory: details may be missing."
        | "Reconstitué de mémoire : des détails peuvent manquer."
        | "Aus dem Gedächtnis rekonstruiert: Einzelheiten können fehlen."
        | "Reconstruido de memoria: pueden faltar detalles."
        | "Ricostruito a memoria: potrebbero mancare dei dettagli."
        | "Reconstruído de memória: podem faltar detalhes." | "Odtworzone z pamięci: może brakować szczegółów.";
    WithoutModel: "Drafted without a language model, from what was said at the table."
        | "Rédigé sans modèle de langage. Un modèle en ferait davantage dans cette langue."
        | "Ohne Sprachmodell entworfen. Ein Modell fände in dieser Sprache mehr."
        | "Redactado sin modelo de lenguaje. Un modelo haría más en este idioma."
        | "Scritto senza un modello linguistico. Un modello farebbe di più in questa lingua."
        | "Redigido sem modelo de linguagem. Um modelo faria mais neste idioma."
        | "Szkic bez modelu językowego. W tym języku model znalazłby więcej.";
    Interpretation: "interpretation" | "interprétation" | "Deutung" | "interpretación" | "interpretazione"
        | "interpretação" | "interpretacja";
    Ambiguous: "unclear" | "incertain" | "unklar" | "incierto" | "incerto" | "incerto" | "niejasne";
    Unverified: "not verified" | "non vérifié" | "nicht belegt" | "sin verificar" | "non verificato"
        | "não verificado" | "niepotwierdzone";
    Typed: "Written by the GM in the review." | "Écrit par le MJ lors de la relecture."
        | "Von der SL bei der Durchsicht ergänzt." | "Escrito por el DJ en la revisión."
        | "Scritto dal DM durante la revisione." | "Escrito pelo mestre na revisão."
        | "Dopisane przez MG podczas przeglądu.";
    Source: "source: {}" | "source : {}" | "Quelle: {}" | "fuente: {}" | "fonte: {}" | "fonte: {}" | "źródło: {}";
    UnknownTo: "Unknown to {}:" | "À l’insu de {} :" | "Ohne Wissen von {}:" | "Sin que {} lo sepa:"
        | "All’insaputa di {}:" | "Sem que {} saiba:" | "{} o tym nie wie:";
    Compare: "Compare {}:" | "Comparer avec {} :" | "Vergleiche {}:" | "Compárese con {}:" | "Confronta con {}:"
        | "Compare com {}:" | "Porównaj {}:";
    Npc: "NPC" | "PNJ" | "NSC" | "PNJ" | "PNG" | "NPC" | "BN";
    Party: "The party" | "Le groupe" | "Die Gruppe" | "El grupo" | "Il gruppo" | "O grupo" | "Drużyna";

    // Items
    Gained: "gained" | "obtenu" | "erhalten" | "obtenido" | "ottenuto" | "obtido" | "zdobyto";
    Lost: "lost" | "perdu" | "verloren" | "perdido" | "perso" | "perdido" | "utracono";
    Used: "used" | "utilisé" | "benutzt" | "usado" | "usato" | "usado" | "użyto";
    Destroyed: "destroyed" | "détruit" | "zerstört" | "destruido" | "distrutto" | "destruído" | "zniszczono";
    Traded: "traded" | "échangé" | "getauscht" | "intercambiado" | "scambiato" | "trocado" | "wymieniono";
    Spent: "spent" | "dépensé" | "ausgegeben" | "gastado" | "speso" | "gasto" | "wydano";
    Given: "given away" | "donné" | "verschenkt" | "regalado" | "donato" | "doado" | "oddano";
    Due: "still to collect" | "à recevoir" | "steht noch aus" | "por cobrar" | "da ricevere" | "a receber" | "do odebrania";
    Owing: "still to pay" | "à payer" | "noch zu zahlen" | "por pagar" | "da pagare" | "a pagar" | "do zapłaty";

    // Threads and the timeline
    Timeline: "Timeline" | "Chronologie" | "Zeitleiste" | "Cronología" | "Cronologia" | "Linha do tempo" | "Oś czasu";
    NpcIntroduced: "NPC introduced: {}" | "Nouveau PNJ : {}" | "Neuer NSC: {}" | "Nuevo PNJ: {}" | "Nuovo PNG: {}"
        | "Novo NPC: {}" | "Nowy BN: {}";
    LocationDiscovered: "Location discovered: {}" | "Lieu découvert : {}" | "Ort entdeckt: {}"
        | "Lugar descubierto: {}" | "Luogo scoperto: {}" | "Local descoberto: {}" | "Odkryte miejsce: {}";
    FactionIntroduced: "Faction introduced: {}" | "Nouvelle faction : {}" | "Neue Fraktion: {}" | "Nueva facción: {}"
        | "Nuova fazione: {}" | "Nova facção: {}" | "Nowa frakcja: {}";
    Threads: "Plot Threads" | "Intrigues" | "Handlungsstränge" | "Tramas" | "Trame" | "Tramas" | "Wątki";
    Thread: "Thread" | "Intrigue" | "Strang" | "Trama" | "Trama" | "Trama" | "Wątek";
    LastSession: "Last session" | "Dernière session" | "Letzte Sitzung" | "Última sesión" | "Ultima sessione"
        | "Última sessão" | "Ostatnia sesja";
    Latest: "Latest" | "Dernier fait" | "Zuletzt" | "Lo último" | "Ultimo sviluppo" | "Último fato" | "Ostatnio";
    Developments: "Developments" | "Développements" | "Verlauf" | "Desarrollo" | "Sviluppi" | "Desdobramentos"
        | "Przebieg";
    Open: "open" | "en cours" | "offen" | "abierta" | "aperta" | "aberta" | "otwarty";
    New: "new" | "nouveau" | "neu" | "nuevo" | "nuovo" | "novo" | "nowy";
    Advanced: "advanced" | "avancée" | "vorangekommen" | "avanzada" | "avanzata" | "avançou" | "postęp";
    Complicated: "complicated" | "compliquée" | "verwickelter" | "complicada" | "complicata" | "complicou-se"
        | "komplikacja";
    Resolved: "resolved" | "résolue" | "abgeschlossen" | "resuelta" | "risolta" | "resolvida" | "zakończony";

    // People, places and groups
    AtAGlance: "At a Glance" | "En un coup d’œil" | "Auf einen Blick" | "De un vistazo" | "A colpo d’occhio"
        | "Em um relance" | "Na pierwszy rzut oka";
    Appearance: "Appearance" | "Apparence" | "Aussehen" | "Aspecto" | "Aspetto" | "Aparência" | "Wygląd";
    Personality: "Personality" | "Personnalité" | "Persönlichkeit" | "Personalidad" | "Personalità" | "Personalidade"
        | "Osobowość";
    Background: "Background" | "Passé" | "Hintergrund" | "Trasfondo" | "Passato" | "Antecedentes" | "Przeszłość";
    Relationships: "Relationships" | "Relations" | "Beziehungen" | "Relaciones" | "Relazioni" | "Relações" | "Relacje";
    PartyHistory: "History with the Party" | "Histoire avec le groupe" | "Geschichte mit der Gruppe"
        | "Historia con el grupo" | "Storia con il gruppo" | "História com o grupo" | "Historia z drużyną";
    DmSecrets: "DM Secrets" | "Secrets du MJ" | "SL-Geheimnisse" | "Secretos del DJ" | "Segreti del DM"
        | "Segredos do mestre" | "Sekrety MG";
    Overview: "Overview" | "Aperçu" | "Überblick" | "Visión general" | "Panoramica" | "Visão geral" | "Przegląd";
    Description: "Description" | "Description" | "Beschreibung" | "Descripción" | "Descrizione" | "Descrição" | "Opis";
    KeyFeatures: "Key Features" | "Points notables" | "Besonderheiten" | "Rasgos destacados" | "Elementi notevoli"
        | "Destaques" | "Cechy szczególne";
    Inhabitants: "Inhabitants" | "Habitants" | "Bewohner" | "Habitantes" | "Abitanti" | "Habitantes" | "Mieszkańcy";
    Members: "Members" | "Membres" | "Mitglieder" | "Miembros" | "Membri" | "Membros" | "Członkowie";
    History: "History" | "Histoire" | "Geschichte" | "Historia" | "Storia" | "História" | "Historia";
    Connections: "Connections" | "Liens" | "Verbindungen" | "Conexiones" | "Collegamenti" | "Conexões" | "Powiązania";
    EventsHere: "Events Here" | "Événements sur place" | "Ereignisse vor Ort" | "Sucesos aquí" | "Eventi sul posto"
        | "Acontecimentos aqui" | "Wydarzenia tutaj";
    Role: "Role" | "Rôle" | "Rolle" | "Papel" | "Ruolo" | "Papel" | "Rola";
    Status: "Status" | "Statut" | "Status" | "Estado" | "Stato" | "Situação" | "Status";
    Affiliation: "Affiliation" | "Affiliation" | "Zugehörigkeit" | "Afiliación" | "Affiliazione" | "Afiliação"
        | "Przynależność";
    Disposition: "Disposition" | "Attitude" | "Haltung" | "Actitud" | "Atteggiamento" | "Atitude" | "Nastawienie";
    Type: "Type" | "Type" | "Art" | "Tipo" | "Tipo" | "Tipo" | "Rodzaj";
    Region: "Region" | "Région" | "Region" | "Región" | "Regione" | "Região" | "Region";
    Ancestry: "Ancestry" | "Ascendance" | "Abstammung" | "Ascendencia" | "Stirpe" | "Ancestralidade" | "Pochodzenie";
    Pronouns: "Pronouns" | "Pronoms" | "Pronomen" | "Pronombres" | "Pronomi" | "Pronomes" | "Zaimki";
    Manner: "Manner" | "Manières" | "Auftreten" | "Maneras" | "Modi" | "Jeito" | "Maniery";
    Wants: "Wants" | "Veut" | "Will" | "Quiere" | "Vuole" | "Quer" | "Chce";
    Knows: "Knows" | "Sait" | "Weiß" | "Sabe" | "Sa" | "Sabe" | "Wie";
    Attitude: "Attitude" | "Attitude" | "Haltung" | "Actitud" | "Atteggiamento" | "Atitude" | "Nastawienie";
    Whereabouts: "Where" | "Où" | "Wo" | "Dónde" | "Dove" | "Onde" | "Gdzie";
    StillOpen: "Where it stands" | "Où cela en est" | "Stand" | "Cómo está" | "A che punto è" | "Em que pé está" | "Stan rzeczy";
    CameUp: "Came up in play ({})." | "Mention en jeu ({})." | "Im Spiel erwähnt ({})." | "Mención en la partida ({})."
        | "Menzione in gioco ({})." | "Menção em jogo ({})." | "Wzmianka w grze ({}).";
    Mentioned: "Came up in play." | "Mention en jeu." | "Im Spiel erwähnt." | "Mención en la partida."
        | "Menzione in gioco." | "Menção em jogo." | "Wzmianka w grze.";
    SeeRecap: "From {}." | "D’après {}." | "Aus {}." | "De {}." | "Da {}." | "De {}." | "Źródło: {}.";

    // Player characters
    Progression: "Progression" | "Évolution" | "Entwicklung" | "Evolución" | "Evoluzione" | "Evolução" | "Rozwój";
    Player: "Player" | "Joueur" | "Spieler" | "Jugador" | "Giocatore" | "Jogador" | "Gracz";
    Motive: "Motive" | "Motivation" | "Motiv" | "Motivación" | "Motivazione" | "Motivação" | "Motywacja";
    UpdatedCharacter: "Updated 1 character from {}" | "1 personnage mis à jour : {}" | "1 Figur aktualisiert: {}"
        | "1 personaje actualizado: {}" | "1 personaggio aggiornato: {}" | "1 personagem atualizado: {}"
        | "Zaktualizowano 1 postać: {}";
    UpdatedCharacters: "Updated {} characters from {}" | "{} personnages mis à jour : {}"
        | "{} Figuren aktualisiert: {}" | "{} personajes actualizados: {}" | "{} personaggi aggiornati: {}"
        | "{} personagens atualizados: {}" | "Zaktualizowane postacie: {} ({})";

    // The glossary
    Glossary: "Glossary" | "Glossaire" | "Glossar" | "Glosario" | "Glossario" | "Glossário" | "Słownik";
    Speakers: "Speakers" | "Intervenants" | "Sprecher" | "Hablantes" | "Parlanti" | "Falantes" | "Mówcy";
    Spellings: "Misheard Names" | "Noms mal entendus" | "Verhörte Namen" | "Nombres mal oídos" | "Nomi fraintesi"
        | "Nomes mal ouvidos" | "Przekręcone nazwy";
    IgnoredNames: "Ignored Names" | "Noms ignorés" | "Ignorierte Namen" | "Nombres ignorados" | "Nomi ignorati"
        | "Nomes ignorados" | "Pomijane nazwy";
    DismissedFlags: "Dismissed Flags" | "Alertes écartées" | "Verworfene Widersprüche" | "Avisos descartados"
        | "Avvisi scartati" | "Alertas descartados" | "Odrzucone niespójności";

    // Between sessions
    PrepSheet: "Prep Sheet" | "Fiche de préparation" | "Vorbereitung" | "Hoja de preparación"
        | "Scheda di preparazione" | "Ficha de preparação" | "Przygotowania";
    Previously: "Previously On" | "Précédemment" | "Was bisher geschah" | "Anteriormente" | "Nelle puntate precedenti"
        | "Anteriormente" | "W poprzednim odcinku";
    OpenThreads: "Open Threads" | "Intrigues en cours" | "Offene Handlungsstränge" | "Tramas abiertas"
        | "Trame aperte" | "Tramas em aberto" | "Otwarte wątki";
    SessionsIdle: "Sessions idle" | "Sessions en sommeil" | "Sitzungen ohne Fortgang" | "Sesiones sin avance"
        | "Sessioni senza sviluppi" | "Sessões sem avanço" | "Sesje bez postępu";
    LikelyNpcs: "NPCs Likely to Appear" | "PNJ attendus" | "Zu erwartende NSC" | "PNJ que pueden aparecer"
        | "PNG che potrebbero comparire" | "NPCs que devem aparecer" | "BN, którzy mogą się pojawić";
    OpenReminders: "Open Reminders" | "Rappels en attente" | "Offene Erinnerungen" | "Recordatorios pendientes"
        | "Promemoria in sospeso" | "Lembretes pendentes" | "Otwarte przypomnienia";
    OpenFlags: "Unresolved Flags" | "Alertes non résolues" | "Offene Widersprüche" | "Avisos sin resolver"
        | "Avvisi irrisolti" | "Alertas não resolvidos" | "Nierozwiązane niespójności";
    OwnPlans: "Plans" | "Projets" | "Pläne" | "Planes" | "Piani" | "Planos" | "Plany";
    NoneYet: "None." | "Rien." | "Keine." | "Nada." | "Niente." | "Nada." | "Brak.";
    Ledger: "Item Ledger" | "Registre des objets" | "Inventarbuch" | "Registro de objetos" | "Registro degli oggetti"
        | "Registro de itens" | "Rejestr przedmiotów";
    LedgerItem: "Item" | "Objet" | "Gegenstand" | "Objeto" | "Oggetto" | "Item" | "Przedmiot";
    LedgerChange: "Change" | "Mouvement" | "Änderung" | "Cambio" | "Variazione" | "Mudança" | "Zmiana";
    Balance: "Balance" | "Solde" | "Bestand" | "Saldo" | "Saldo" | "Saldo" | "Stan";
    Holds: "Holds: {}" | "Possède : {}" | "Besitzt: {}" | "Tiene: {}" | "Possiede: {}" | "Possui: {}" | "Posiada: {}";
    Coin: "Coin: {}" | "Monnaie : {}" | "Geld: {}" | "Dinero: {}" | "Denaro: {}" | "Dinheiro: {}" | "Pieniądze: {}";
    Experience: "Experience: {}" | "Expérience : {}" | "Erfahrung: {}" | "Experiencia: {}" | "Esperienza: {}"
        | "Experiência: {}" | "Doświadczenie: {}";
    Level: "level {}" | "niveau {}" | "Stufe {}" | "nivel {}" | "livello {}" | "nível {}" | "poziom {}";
    HeldBy: "Held by: {}" | "Porté par : {}" | "Im Besitz von: {}" | "Lo tiene: {}" | "In mano a: {}" | "Está com: {}"
        | "Ma go: {}";
    Debts: "Debts and Promises" | "Dettes et promesses" | "Schulden und Versprechen" | "Deudas y promesas"
        | "Debiti e promesse" | "Dívidas e promessas" | "Długi i obietnice";
    NotCounted: "Not Counted" | "Non compté" | "Nicht gezählt" | "Sin contar" | "Non conteggiato" | "Não contado"
        | "Nie policzono";
    Deadlines: "Deadlines and Promises" | "Échéances et promesses" | "Fristen und Versprechen" | "Plazos y promesas"
        | "Scadenze e promesse" | "Prazos e promessas" | "Terminy i obietnice";
    Found: "found" | "retrouvé" | "gefunden" | "encontrado" | "ritrovato" | "encontrado" | "odnaleziono";
    DeadButActs: "{} is dead, but acts:" | "{} est mort, mais agit :" | "{} ist tot, handelt aber:"
        | "{} ha muerto, pero actúa:" | "{} è morto, ma agisce:" | "{} morreu, mas age:" | "{} nie żyje, a działa:";
    Vocabulary: "Speech-to-Text Vocabulary" | "Vocabulaire pour la transcription" | "Vokabular für die Spracherkennung"
        | "Vocabulario para la transcripción" | "Vocabolario per la trascrizione" | "Vocabulário para a transcrição"
        | "Słownictwo do transkrypcji";
    WhoWhere: "Who Appeared Where" | "Qui est apparu où" | "Wer wo auftrat" | "Quién apareció dónde"
        | "Chi è apparso dove" | "Quem apareceu onde" | "Kto gdzie się pojawił";
    AllNpcs: "NPCs" | "PNJ" | "NSC" | "PNJ" | "PNG" | "NPCs" | "BN";
    AllPlaces: "Places" | "Lieux" | "Orte" | "Lugares" | "Luoghi" | "Locais" | "Miejsca";
    AllFactions: "Factions" | "Factions" | "Fraktionen" | "Facciones" | "Fazioni" | "Facções" | "Frakcje";
    EntityName: "Name" | "Nom" | "Name" | "Nombre" | "Nome" | "Nome" | "Nazwa";
    FirstSession: "First session" | "Première session" | "Erste Sitzung" | "Primera sesión" | "Prima sessione"
        | "Primeira sessão" | "Pierwsza sesja";
    MergedFrom: "Merged from {}" | "Fusion avec {}" | "Übernommen aus {}" | "Fusionado con {}" | "Unito da {}"
        | "Mesclado de {}" | "Scalono z: {}";

    // Reports
    DebriefComplete: "{} Debrief Complete" | "{} : débriefing terminé" | "{}: Nachbereitung abgeschlossen"
        | "{}: informe completado" | "{}: resoconto completato" | "{}: relatório concluído"
        | "{}: podsumowanie gotowe";
    FilesCreated: "Files created" | "Fichiers créés" | "Erstellte Dateien" | "Archivos creados" | "File creati"
        | "Arquivos criados" | "Utworzone pliki";
    FilesUpdated: "Files updated" | "Fichiers modifiés" | "Geänderte Dateien" | "Archivos actualizados"
        | "File aggiornati" | "Arquivos atualizados" | "Zmienione pliki";
    FilesTrashed: "Files moved to the trash" | "Fichiers mis à la corbeille" | "In den Papierkorb verschoben"
        | "Archivos enviados a la papelera" | "File spostati nel cestino" | "Arquivos enviados à lixeira"
        | "Pliki przeniesione do kosza";
    Reminders: "DM reminders" | "Rappels du MJ" | "SL-Erinnerungen" | "Recordatorios del DJ" | "Promemoria del DM"
        | "Lembretes do mestre" | "Przypomnienia MG";
    Added: "added {}" | "ajout : {}" | "ergänzt: {}" | "añadido: {}" | "aggiunto: {}" | "adicionado: {}"
        | "dodano: {}";
    Tidied: "links and properties in older text" | "liens et propriétés du texte existant"
        | "Links und Eigenschaften im älteren Text" | "enlaces y propiedades del texto anterior"
        | "link e proprietà nel testo precedente" | "links e propriedades do texto anterior"
        | "linki i właściwości w starszym tekście";
    Redone: "redone, with your edits kept" | "refait, vos modifications conservées"
        | "neu erstellt, eigene Änderungen bleiben" | "rehecho, con tus cambios intactos"
        | "rifatto, con le tue modifiche intatte" | "refeito, com suas edições mantidas"
        | "od nowa, z zachowaniem zmian";
    Corrections: "corrections from the review" | "corrections de la relecture" | "Korrekturen aus der Durchsicht"
        | "correcciones de la revisión" | "correzioni dalla revisione" | "correções da revisão"
        | "poprawki z przeglądu";
}
