Attribute VB_Name = "Scores"
' White wins, Draw, Black wins: instant, because they start no Python.
Option Explicit

Private page As Worksheet
Private headingRow As Long, resultColumn As Long
Private firstColumn As Long, secondColumn As Long
Private blackIsFirst As Boolean

Public Sub EnterScore(ByVal winner As String)
    Dim score As String, games As New Collection, byes As Long, lastRow As Long, r As Variant
    If LCase$(ActiveSheet.Name) <> "results" Or TypeName(Selection) <> "Range" Then
        Tell "Select the games on the Results sheet first."
        Exit Sub
    End If
    Set page = ActiveSheet
    If Not FindHeadings() Then
        Tell "Results has lost a heading: Result, or a player's. Type it in again."
        Exit Sub
    End If
    If page.ProtectContents Then
        Tell "Results is protected. Choose Review > Unprotect Sheet first."
        Exit Sub
    End If
    score = ScoreFor(winner, CLng(SetupNumber(page.Parent, "Best of")))
    If score = "" Then
        Tell "That is for matches of several games. See Best of, on Setup."
        Exit Sub
    End If
    CollectGames games, byes, lastRow
    If games.Count = 0 And byes = 0 Then
        Tell "Select the rows of the games first."
        Exit Sub
    End If
    If Not MayOverwrite(games, score) Then Exit Sub
    For Each r In games
        ' Without the Text format Excel turns 1-0 into a date.
        page.Cells(r, resultColumn).NumberFormat = "@"
        page.Cells(r, resultColumn).Value = score
    Next r
    If byes > 0 Then Tell "A bye takes no other result, so rows without an opponent were left alone."
    SelectBelow lastRow
End Sub

Private Function FindHeadings() As Boolean
    Dim white As Long, black As Long
    For headingRow = 1 To 20
        resultColumn = ColumnOf(page, headingRow, "Result")
        If resultColumn > 0 Then Exit For
    Next headingRow
    If resultColumn = 0 Then Exit Function
    white = ColumnOf(page, headingRow, "White")
    black = ColumnOf(page, headingRow, "Black")
    ' In Go, Black is named first and the result is from Black's side.
    blackIsFirst = (black > 0 And black < white)
    If white = 0 Or black = 0 Then
        firstColumn = ColumnOf(page, headingRow, "Player 1")
        secondColumn = ColumnOf(page, headingRow, "Player 2")
    Else
        firstColumn = IIf(blackIsFirst, black, white)
        secondColumn = IIf(blackIsFirst, white, black)
    End If
    FindHeadings = (firstColumn > 0 And secondColumn > 0)
End Function

' From the first-named player's side; "" where the event has no such result.
Private Function ScoreFor(ByVal winner As String, ByVal bestOf As Long) As String
    Dim wins As Long
    wins = bestOf \ 2 + 1
    Select Case winner
        Case "white", "black"
            ScoreFor = IIf((winner = "black") = blackIsFirst, wins & "-0", "0-" & wins)
        Case "draw"
            If bestOf = 0 Then
                ScoreFor = ChrW(189) & "-" & ChrW(189)
            Else
                ScoreFor = (wins - 1) & "-" & (wins - 1) & "-1"
            End If
        Case "first-narrowly"
            If wins > 1 Then ScoreFor = wins & "-" & (wins - 1)
        Case "second-narrowly"
            If wins > 1 Then ScoreFor = (wins - 1) & "-" & wins
    End Select
End Function

Private Sub CollectGames(ByVal games As Collection, ByRef byes As Long, ByRef lastRow As Long)
    Dim area As Range, r As Long, bottom As Long, filled As Long, seen() As Boolean
    filled = page.Cells(page.Rows.Count, firstColumn).End(xlUp).Row
    ReDim seen(filled)
    For Each area In Selection.Areas
        bottom = area.Row + area.Rows.Count - 1
        If bottom > filled Then bottom = filled
        For r = area.Row To bottom
            If r > headingRow And Not seen(r) And Not page.Rows(r).Hidden Then
                seen(r) = True
                If r > lastRow Then lastRow = r
                If Said(page.Cells(r, firstColumn)) <> "" Then
                    If HasOpponent(r) Then games.Add r Else byes = byes + 1
                End If
            End If
        Next r
    Next area
End Sub

Private Function HasOpponent(ByVal r As Long) As Boolean
    Select Case LCase$(Said(page.Cells(r, secondColumn)))
        Case "", "bye", "-", ChrW(8211)
            HasOpponent = False
        Case Else
            HasOpponent = True
    End Select
End Function

Private Function MayOverwrite(ByVal games As Collection, ByVal score As String) As Boolean
    Dim r As Variant, old As String, differing As Long, question As String
    For Each r In games
        old = Said(page.Cells(r, resultColumn))
        If old <> "" And old <> score Then
            differing = differing + 1
            question = Said(page.Cells(r, firstColumn)) & " - " & _
                Said(page.Cells(r, secondColumn)) & " already has the result " & old & "."
        End If
    Next r
    If differing > 1 Then question = differing & " of these games already have another result."
    MayOverwrite = True
    If differing > 0 Then MayOverwrite = (MsgBox(question & " Change to " & score & "?", _
        vbYesNo + vbQuestion + vbDefaultButton2, PRODUCT) = vbYes)
End Function

Private Sub SelectBelow(ByVal lastRow As Long)
    Dim r As Long
    r = lastRow + 1
    Do While page.Rows(r).Hidden And Said(page.Cells(r, firstColumn)) <> ""
        r = r + 1
    Loop
    page.Cells(r, resultColumn).Select
End Sub
