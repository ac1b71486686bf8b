VERSION 1.0 CLASS
BEGIN
  MultiUse = -1  'True
END
Attribute VB_Name = "BookWatcher"
Attribute VB_GlobalNameSpace = False
Attribute VB_Creatable = False
Attribute VB_PredeclaredId = False
Attribute VB_Exposed = False
' Sets the clock going again when a workbook is opened in the middle of a round.
Option Explicit

Private WithEvents host As Application

Public Sub Watch(ByVal watched As Application)
    Set host = watched
End Sub

' Activation follows opening, and also leaving Protected View.
Private Sub host_WorkbookActivate(ByVal Wb As Workbook)
    WakeClock
End Sub
