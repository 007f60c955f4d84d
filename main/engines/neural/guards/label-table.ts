import type { Language } from "../../../../shared/languages.ts";

export const COLUMNS: Language[] = ["en", "de", "fr", "ro"];

/** What a word alone means on a form, an invoice or in a book; without context the model picks its dictionary sense. The first row wins. */
export const LABELS = `
Quantity|Menge|Quantité|Cantitate
Quantity|Anzahl|Quantité|Cantitate
Qty|Menge|Qté|Cant.
Amount|Betrag|Montant|Sumă
Total|Summe|Total|Total
Total|Gesamt|Total|Total
Subtotal|Zwischensumme|Sous-total|Subtotal
Total amount|Gesamtbetrag|Montant total|Suma totală
Price|Preis|Prix|Preț
Unit price|Einzelpreis|Prix unitaire|Preț unitar
Total price|Gesamtpreis|Prix total|Preț total
Unit|Einheit|Unité|Unitate
Pieces|Stück|Pièces|Bucăți
Item|Position|Poste|Poziție
Description|Beschreibung|Description|Descriere
Description|Bezeichnung|Désignation|Denumire
Invoice|Rechnung|Facture|Factură
Invoice number|Rechnungsnummer|Numéro de facture|Număr factură
Invoice date|Rechnungsdatum|Date de facture|Data facturii
Invoice amount|Rechnungsbetrag|Montant de la facture|Valoarea facturii
Credit note|Gutschrift|Avoir|Notă de credit
Quotation|Angebot|Devis|Ofertă
Order|Bestellung|Commande|Comandă
Order|Auftrag|Commande|Comandă
Delivery note|Lieferschein|Bon de livraison|Aviz de însoțire
Customer number|Kundennummer|Numéro de client|Număr client
Discount|Rabatt|Remise|Reducere
Cash discount|Skonto|Escompte|Scont
Deposit|Anzahlung|Acompte|Avans
Balance|Saldo|Solde|Sold
Payment|Zahlung|Règlement|Plată
Due date|Fälligkeit|Échéance|Scadență
Tax|Steuer|Taxe|Impozit
Tax rate|Steuersatz|Taux de taxe|Cotă de impozit
VAT|MwSt.|TVA|TVA
VAT|MwSt|TVA|TVA
VAT|USt.|TVA|TVA
VAT|Umsatzsteuer|TVA|TVA
Net|Netto|Net|Net
Gross|Brutto|Brut|Brut
Pcs.|Stk.|Pcs|Buc.
VAT ID|USt-IdNr.|N° TVA|Cod TVA
VAT ID|USt-IdNr|N° TVA|Cod TVA
Currency|Währung|Devise|Monedă
Account|Konto|Compte|Cont
Bank|Bank|Banque|Bancă
Bank details|Bankverbindung|Coordonnées bancaires|Date bancare
Sort code|Bankleitzahl|Code banque|Cod bancar
Seller|Verkäufer|Vendeur|Vânzător
Buyer|Käufer|Acheteur|Cumpărător
Name|Name|Nom|Nume
First name|Vorname|Prénom|Prenume
Last name|Nachname|Nom de famille|Nume de familie
Address|Adresse|Adresse|Adresă
Address|Anschrift|Adresse|Adresă
Street|Straße|Rue|Stradă
Postcode|PLZ|Code postal|Cod poștal
Place|Ort|Lieu|Loc
Country|Land|Pays|Țară
Phone|Telefon|Téléphone|Telefon
Fax|Fax|Fax|Fax
Email|E-Mail|E-mail|E-mail
Date|Datum|Date|Data
Time|Uhrzeit|Heure|Ora
Gender|Geschlecht|Sexe|Sex
Male|Männlich|Masculin|Masculin
Female|Weiblich|Féminin|Feminin
Other|Sonstiges|Autre|Altele
Signature|Unterschrift|Signature|Semnătură
Subject|Betreff|Objet|Subiect
Mr|Herr|Monsieur|Domnul
Ms|Frau|Madame|Doamna
Dear Sir or Madam|Sehr geehrte Damen und Herren|Madame, Monsieur|Stimate doamne și stimați domni
Yours sincerely|Mit freundlichen Grüßen|Cordialement|Cu stimă
Kind regards|Mit freundlichen Grüßen|Cordialement|Cu stimă
Best regards|Viele Grüße|Bien à vous|Cu drag
Yes|Ja|Oui|Da
Page|Seite|Page|Pagina
Contents|Inhaltsverzeichnis|Table des matières|Cuprins
Contents|Inhalt|Sommaire|Cuprins
Preface|Vorwort|Préface|Prefață
Introduction|Einleitung|Introduction|Introducere
Summary|Zusammenfassung|Résumé|Rezumat
Conclusion|Fazit|Conclusion|Concluzie
References|Literatur|Bibliographie|Bibliografie
Index|Stichwortverzeichnis|Index|Index
Chapter|Kapitel|Chapitre|Capitolul
Figure|Abbildung|Figure|Figura
Table|Tabelle|Tableau|Tabelul
Title|Titel|Titre|Titlu
Note|Hinweis|Remarque|Notă
Note|Anmerkung|Note|Notă
Remark|Bemerkung|Remarque|Observație
Example|Beispiel|Exemple|Exemplu
Proof|Beweis|Démonstration|Demonstrație
Exercise|Aufgabe|Exercice|Exercițiu
Solution|Lösung|Solution|Soluție
Type|Art|Type|Tip
Value|Wert|Valeur|Valoare
Size|Größe|Taille|Mărime
Package|Paket|Paquet|Pachet
Tip|Tipp|Astuce|Sfat
Warning|Warnung|Avertissement|Avertisment
Caution|Achtung|Attention|Atenție
Invoice recipient|Rechnungsempfänger|Destinataire de la facture|Destinatarul facturii
Consignee|Warenempfänger|Destinataire des marchandises|Destinatarul mărfii
Billing address|Rechnungsanschrift|Adresse de facturation|Adresă de facturare
Delivery address|Lieferanschrift|Adresse de livraison|Adresă de livrare
Item description|Artikelbezeichnung|Désignation de l’article|Denumirea articolului
Item number|Artikelnummer|Référence de l’article|Cod articol
Payment term|Zahlungsziel|Délai de paiement|Termen de plată
Payment method|Zahlungsart|Mode de paiement|Modalitate de plată
Payment reference|Verwendungszweck|Référence du paiement|Detaliile plății
Account holder|Kontoinhaber|Titulaire du compte|Titularul contului
Service period|Leistungszeitraum|Période de prestation|Perioada prestării
Carried forward|Übertrag|Report à nouveau|Reportat
Receipt|Quittung|Reçu|Chitanță
Payment reminder|Mahnung|Rappel de paiement|Somație de plată
Order confirmation|Auftragsbestätigung|Confirmation de commande|Confirmarea comenzii
Managing director|Geschäftsführer|Gérant|Director general
Place of jurisdiction|Gerichtsstand|Juridiction compétente|Instanța competentă
File number|Aktenzeichen|Numéro de dossier|Număr de dosar
Your reference|Ihr Zeichen|Votre référence|Referința dumneavoastră
Our reference|Unser Zeichen|Notre référence|Referința noastră
Case officer|Sachbearbeiter|Gestionnaire du dossier|Responsabil de dosar
Case officer|Sachbearbeiterin|Gestionnaire du dossier|Responsabilă de dosar
Phone extension|Durchwahl|Ligne directe|Linie directă
Sender|Absender|Expéditeur|Expeditor
Recipient|Empfänger|Destinataire|Destinatar
Salutation|Anrede|Civilité|Formulă de adresare
Marital status|Familienstand|Situation familiale|Stare civilă
Name at birth|Geburtsname|Nom de naissance|Numele la naștere
Place of residence|Wohnort|Domicile|Domiciliu
Applicant|Antragsteller|Demandeur|Solicitant
Legal guardians|Erziehungsberechtigte|Représentants légaux|Reprezentanți legali
Stamp|Stempel|Cachet|Ștampilă
Curriculum vitae|Lebenslauf|Curriculum vitae|Curriculum vitae
Career history|Werdegang|Parcours professionnel|Parcurs profesional
Security deposit|Kaution|Dépôt de garantie|Garanție
Rented property|Mietgegenstand|Bien loué|Bunul închiriat
Subject of the contract|Vertragsgegenstand|Objet du contrat|Obiectul contractului
Notice period|Kündigungsfrist|Délai de préavis|Termen de preaviz
Retention of title|Eigentumsvorbehalt|Réserve de propriété|Rezerva dreptului de proprietate
Severability|Salvatorische Klausel|Clause de divisibilité|Clauză de divizibilitate
Attendees|Anwesende|Présents|Participanți
Minute taker|Schriftführer|Secrétaire de séance|Secretar de ședință
Legal notice|Impressum|Mentions légales|Mențiuni legale
Acknowledgements|Danksagung|Remerciements|Mulțumiri
List of figures|Abbildungsverzeichnis|Table des figures|Lista figurilor
List of tables|Tabellenverzeichnis|Liste des tableaux|Lista tabelelor
List of abbreviations|Abkürzungsverzeichnis|Liste des abréviations|Lista abrevierilor
Bibliography|Literaturverzeichnis|Bibliographie|Bibliografie
Safety instructions|Sicherheitshinweise|Consignes de sécurité|Instrucțiuni de siguranță
Scope of delivery|Lieferumfang|Contenu de la livraison|Conținutul livrării
Intended use|Bestimmungsgemäße Verwendung|Utilisation conforme|Utilizare conform destinației
Tightening torque|Anzugsmoment|Couple de serrage|Cuplu de strângere
Contraindications|Gegenanzeigen|Contre-indications|Contraindicații
Pack size|Packungsgröße|Taille du conditionnement|Mărimea ambalajului`
  .trim()
  .split("\n")
  .map((row) => row.split("|"));
