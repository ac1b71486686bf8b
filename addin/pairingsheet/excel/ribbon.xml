<?xml version="1.0" encoding="UTF-8"?>
<customUI xmlns="http://schemas.microsoft.com/office/2006/01/customui">
  <ribbon>
    <tabs>
      <tab id="tournament" label="Tournament">
        <group id="group_event" label="Event">
          <menu id="menu_start" label="New" imageMso="FileNew" size="large"
              screentip="Start a tournament workbook.">
            <button id="do_new" tag="new" label="New tournament…" imageMso="FileNew"
                onAction="OnTournamentButton" screentip="Make an empty tournament workbook."/>
            <button id="do_new_from" tag="new-from" label="New from this event…" imageMso="Copy"
                onAction="OnTournamentButton" screentip="Make the next event, with these settings and everyone who has played."/>
            <button id="do_import_event" tag="import-event" label="From a TRF or EGD file…" imageMso="FileOpen"
                onAction="OnTournamentButton" screentip="Make a workbook from another program's tournament file."/>
          </menu>
          <button id="do_import_players" tag="import-players" label="Import players" imageMso="ImportTextFile"
              onAction="OnTournamentButton" screentip="Add the players in a list to the Roster."/>
          <button id="do_refresh" tag="refresh" label="Update sheets" imageMso="Refresh"
              onAction="OnTournamentButton" screentip="Bring every sheet up to date with Setup, Roster and Results."/>
          <button id="do_check" tag="check" label="Check" imageMso="AcceptInvitation"
              onAction="OnTournamentButton" screentip="Verify that the sheets agree and the rounds follow the rules."/>
        </group>
        <group id="group_round" label="Round">
          <button id="do_pair" tag="pair" label="Pair next round" imageMso="MacroPlay" size="large"
              onAction="OnTournamentButton" screentip="Pair the next round. After the last one, give the final standings."/>
          <menu id="menu_change" label="Change round" imageMso="TableDrawTable"
              screentip="Change the round that is being played.">
            <button id="do_swap" tag="swap" label="Swap two players" imageMso="Repeat"
                onAction="OnTournamentButton" screentip="Exchange the places of the two selected players."/>
            <button id="do_flip" tag="flip" label="Flip colours" imageMso="ObjectFlipHorizontal"
                onAction="OnTournamentButton" screentip="Reverse the colours on the selected board."/>
            <button id="do_give_bye" tag="give-bye" label="Give bye" imageMso="HappyFace"
                onAction="OnTournamentButton" screentip="Move the bye to the selected player."/>
            <button id="do_repair" tag="repair" label="Repair round" imageMso="ControlToolboxOutlook"
                onAction="OnTournamentButton" screentip="Take in who has arrived or left, moving the fewest boards."/>
            <button id="do_post" tag="post" label="Post round" imageMso="FileSave"
                onAction="OnTournamentButton" screentip="Take a round that was typed or changed on Results, and post it."/>
          </menu>
          <button id="do_undo" tag="undo" label="Undo round" imageMso="Undo"
              onAction="OnTournamentButton" screentip="Take back the newest round."/>
          <menu id="menu_more" label="More" imageMso="PropertySheet"
              screentip="Sections, the number of rounds, and an early finish.">
            <button id="do_pair_section" tag="pair-section" label="Pair one section…" imageMso="MacroPlay"
                onAction="OnTournamentButton" screentip="Pair the next round of a single section."/>
            <button id="do_rounds" tag="rounds" label="Change rounds…" imageMso="Numbering"
                onAction="OnTournamentButton" screentip="Play more or fewer rounds."/>
            <button id="do_finish" tag="finish" label="Finish now" imageMso="MacroRecord"
                onAction="OnTournamentButton" screentip="End the event with the rounds played so far."/>
            <button id="do_schedule" tag="schedule" label="Schedule" imageMso="DateAndTimeInsert"
                onAction="OnTournamentButton" screentip="Show who meets whom in every round."/>
          </menu>
        </group>
        <group id="group_results" label="Results">
          <button id="do_score_white" tag="score:white" label="White wins" imageMso="AcceptTask"
              onAction="OnTournamentButton" screentip="Enter a win for White, or for Player 1, on the selected rows of Results."/>
          <button id="do_score_draw" tag="score:draw" label="Draw" imageMso="AlignJustify"
              onAction="OnTournamentButton" screentip="Enter a draw on the selected rows of Results."/>
          <button id="do_score_black" tag="score:black" label="Black wins" imageMso="AcceptTask"
              onAction="OnTournamentButton" screentip="Enter a win for Black, or for Player 2, on the selected rows of Results."/>
          <menu id="menu_close" label="Close match" imageMso="Calculator"
              screentip="Enter a match that went to its last game.">
            <button id="do_score_first_narrowly" tag="score:first-narrowly" label="Player 1 wins 2-1" imageMso="AcceptTask"
                onAction="OnTournamentButton" screentip="Player 1 won the deciding game."/>
            <button id="do_score_second_narrowly" tag="score:second-narrowly" label="Player 2 wins 2-1" imageMso="AcceptTask"
                onAction="OnTournamentButton" screentip="Player 2 won the deciding game."/>
          </menu>
        </group>
        <group id="group_players" label="Players">
          <menu id="menu_attendance" label="Come and go" imageMso="AddOrRemoveAttendees"
              screentip="Who plays, and in which rounds.">
            <button id="do_check_in" tag="check-in" label="Check in" imageMso="AcceptInvitation"
                onAction="OnTournamentButton" screentip="Mark the selected players as present."/>
            <button id="do_withdraw" tag="withdraw" label="Withdraw" imageMso="DeclineInvitation"
                onAction="OnTournamentButton" screentip="Pair the selected players no more."/>
            <button id="do_return" tag="return" label="Return" imageMso="Redo"
                onAction="OnTournamentButton" screentip="Take the selected players back into the event."/>
            <button id="do_book_zero" tag="book-zero" label="Book a zero-point bye…" imageMso="DateAndTimeInsert"
                onAction="OnTournamentButton" screentip="The selected players miss some rounds, for no points."/>
            <button id="do_book_half" tag="book-half" label="Book a half-point bye…" imageMso="DateAndTimeInsert"
                onAction="OnTournamentButton" screentip="The selected players miss some rounds, for a draw's points."/>
            <button id="do_book_full" tag="book-full" label="Book a full-point bye…" imageMso="DateAndTimeInsert"
                onAction="OnTournamentButton" screentip="The selected players miss some rounds, for a win's points."/>
            <button id="do_move" tag="move" label="Move to a section…" imageMso="MoveToFolder"
                onAction="OnTournamentButton" screentip="Move the selected players. Their games stay on the record."/>
          </menu>
          <menu id="menu_asking" label="Wishes" imageMso="ReviewNewComment"
              screentip="Who should meet, and who should not.">
            <button id="do_keep_apart" tag="keep-apart" label="Keep apart…" imageMso="SplitCells"
                onAction="OnTournamentButton" screentip="Do not pair the selected players with each other."/>
            <button id="do_pair_together" tag="pair-together" label="Pair together" imageMso="MergeCells"
                onAction="OnTournamentButton" screentip="Pair the two selected players in the next round."/>
            <button id="do_wishes" tag="wishes" label="All wishes" imageMso="ReviewShowAllComments"
                onAction="OnTournamentButton" screentip="Open the Wishes sheet."/>
          </menu>
          <button id="do_why" tag="why" label="Why?" imageMso="TentativeAcceptInvitation"
              onAction="OnTournamentButton" screentip="Explain the selected player's opponent, colour and place."/>
        </group>
        <group id="group_standings" label="Standings">
          <button id="do_standings" tag="standings" label="Standings" imageMso="SortDialog" size="large"
              onAction="OnTournamentButton" screentip="Work out the standings and show them."/>
          <button id="do_card" tag="card" label="Player card" imageMso="ContactPictureMenu"
              onAction="OnTournamentButton" screentip="Show the selected player's games and score."/>
          <button id="do_prizes" tag="prizes" label="Prizes" imageMso="AccountingFormat"
              onAction="OnTournamentButton" screentip="Share out the prizes."/>
          <menu id="menu_ahead" label="Look ahead" imageMso="ChartTypeLineInsertGallery"
              screentip="What may happen in this event.">
            <button id="do_chances" tag="chances" label="Chances" imageMso="PercentStyle"
                onAction="OnTournamentButton" screentip="Estimate each player's chances from here."/>
            <button id="do_simulate" tag="simulate" label="Simulate" imageMso="CalculateNow"
                onAction="OnTournamentButton" screentip="Play this event many times, to see how its format does."/>
          </menu>
        </group>
        <group id="group_timer" label="Timer">
          <button id="do_clock_start" tag="clock:start" label="Start" imageMso="StartAfterPrevious"
              onAction="OnTournamentButton" screentip="Start the round's clock, or let it go on."/>
          <button id="do_clock_stop" tag="clock:stop" label="Stop" imageMso="MacroRecord"
              onAction="OnTournamentButton" screentip="Stop the clock and hold the time that is left."/>
          <button id="do_clock_reset" tag="clock:reset" label="Reset" imageMso="Undo"
              onAction="OnTournamentButton" screentip="Put the clock back to Setup's Round minutes."/>
        </group>
        <group id="group_share" label="Share">
          <menu id="menu_paper" label="Print" imageMso="FilePrint" size="large"
              screentip="Make a PDF and open it.">
            <button id="do_print_pairings" tag="print:pairings" label="Pairings by board" imageMso="FilePrint"
                onAction="OnTournamentButton" screentip="The round, for the wall."/>
            <button id="do_print_names" tag="print:names" label="Pairings by name" imageMso="SortAscendingExcel"
                onAction="OnTournamentButton" screentip="The round in alphabetical order."/>
            <button id="do_print_slips" tag="print:slips" label="Result slips" imageMso="Cut"
                onAction="OnTournamentButton" screentip="A slip for each board."/>
            <button id="do_print_standings" tag="print:standings" label="Standings" imageMso="SortDialog"
                onAction="OnTournamentButton" screentip="The standings as they are now."/>
            <button id="do_print_after" tag="print-after" label="Standings after round…" imageMso="SortDialog"
                onAction="OnTournamentButton" screentip="The standings as they were after an earlier round."/>
            <button id="do_print_crosstable" tag="print:crosstable" label="Crosstable" imageMso="TableInsert"
                onAction="OnTournamentButton" screentip="Every player's games, round by round."/>
            <button id="do_print_cards" tag="print:cards" label="Player cards" imageMso="ContactPictureMenu"
                onAction="OnTournamentButton" screentip="A card for each player."/>
            <button id="do_print_bracket" tag="print:bracket" label="Bracket" imageMso="OrganizationChartInsert"
                onAction="OnTournamentButton" screentip="The playoff or knockout bracket."/>
            <button id="do_print_schedule" tag="print:schedule" label="Schedule" imageMso="DateAndTimeInsert"
                onAction="OnTournamentButton" screentip="Who meets whom in every round."/>
            <button id="do_print_prizes" tag="print:prizes" label="Prizes" imageMso="AccountingFormat"
                onAction="OnTournamentButton" screentip="The prize list."/>
            <button id="do_print_teams" tag="print:teams" label="Teams" imageMso="AddOrRemoveAttendees"
                onAction="OnTournamentButton" screentip="The team standings."/>
            <button id="do_print_record" tag="print:record" label="Whole record" imageMso="FileSaveAsPdfOrXps"
                onAction="OnTournamentButton" screentip="The whole event in one document."/>
          </menu>
          <menu id="menu_files" label="Export" imageMso="FileSaveAs"
              screentip="Write a file beside the workbook.">
            <button id="do_export_trf" tag="export:trf" label="FIDE report (TRF)" imageMso="ExportTextFile"
                onAction="OnTournamentButton" screentip="For chess rating and other pairing programs."/>
            <button id="do_export_h9" tag="export:h9" label="EGD report (h9)" imageMso="ExportTextFile"
                onAction="OnTournamentButton" screentip="For the European Go Database."/>
            <button id="do_export_csv" tag="export:csv" label="Table (CSV)" imageMso="ExportExcel"
                onAction="OnTournamentButton" screentip="For other spreadsheets and programs."/>
            <button id="do_export_html" tag="export:html" label="Web page (HTML)" imageMso="ExportHtmlDocument"
                onAction="OnTournamentButton" screentip="One page, for a web site."/>
          </menu>
          <button id="do_mail" tag="mail" label="E-mail the record" imageMso="FileSendAsAttachment"
              onAction="OnTournamentButton" screentip="Draft a mail with the results. Nothing is sent."/>
          <button id="do_help" tag="help" label="Help" imageMso="Help"
              onAction="OnTournamentButton" screentip="Show the instructions."/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
